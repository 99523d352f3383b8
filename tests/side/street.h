// A side-view scene for tests on numbers. Each test starts with a new engine and an empty scene of the defaults.
#pragma once

#include "support/check.h"
#include "support/elements.h"

#include "side/moment.h"

#include <petrichor/engine.h>

typedef struct test_street {
    test_heap heap;
    pc_engine *engine;
    pc_side side;
    pc_side_desc desc; // Change it, and then call apply().
    pc_arena arena;
} test_street;
extern test_street street;

int street_set_up(void **state);
int street_tear_down(void **state);
#define STREET_TEST(name) cmocka_unit_test_setup_teardown(name, street_set_up, street_tear_down)

// Each returns how many of its tests failed.
int run_ground_tests(void);
int run_element_tests(void);
int run_outline_tests(void);
int run_light_tests(void);
int run_rain_tests(void);
int run_catcher_tests(void);
int run_water_tests(void);

void apply(void);
void let_it_rain(float rate, float wind); // With no gusts.
void step(int count);
// It lasts until the next one.
pc_side_moment capture(float blend);
// A drop, as against a droplet: it falls at exactly its terminal speed.
bool is_raindrop(const pc_posed_drop *posed);

pc_element_desc roof(float x, float y, float width); // 0.2 high, and catching at every depth.
pc_element_desc water(pc_element_kind kind, float width, float height, float water_depth); // At depth 0.5.
pc_element add(pc_element_desc desc);
pc_element_desc get(pc_element element);
void set(pc_element element, pc_element_desc desc);
pc_element_state state_of(pc_element element);
