// Each test starts with a dry day, no ground, a black sky, and water from x = -4 to 4 and y = -2 to 0.
#pragma once

#include "support/check.h"
#include "support/elements.h"
#include "support/passes.h"

#include <math.h>
#include <petrichor/petrichor.h>

typedef struct test_pool {
    test_heap heap;
    pc_engine *engine;
    pc_side side;
    pc_side_desc scene; // Changes to it reach the scene at the next step or drawing.
    pc_element basin;
    pc_element_desc water; // Likewise.
    bool is_low_range;
} test_pool;
extern test_pool pool;

int pool_set_up(void **state);
int pool_tear_down(void **state);
#define POOL_TEST(name) cmocka_unit_test_setup_teardown(name, pool_set_up, pool_tear_down)
int run_surface_tests(void);
int run_swimmer_tests(void);
int run_file_tests(void);
int run_picture_tests(void);

pc_element put(pc_element_desc desc);
void move(pc_element element, float x, float y);
void apply(void);
void step(void);
void wait_for(double seconds);
void splash(float x, float width, float speed);

pc_liquid_surface surface(void);
float height_at(float x);
// The farthest that the surface is from y = 0, between two x. It fails on a height that is not finite.
float swell(float left, float right);
uint32_t particles(void);
pc_rgb light_at(float x, float y, float depth);
