// A side view for tests on pixels. Each test starts with an empty, dry street in daylight, on a black ground under
// a black sky. The picture shows x from -8 to 8 and y from -4 to 8, in linear light.
#pragma once

#include "support/check.h"
#include "support/elements.h"
#include "support/passes.h"

#include <math.h>
#include <petrichor/petrichor.h>

enum { PER_METRE = 16, STREET_WIDTH = 16 * PER_METRE, STREET_HEIGHT = 12 * PER_METRE };

typedef struct test_street {
    test_heap heap;
    pc_engine *engine;
    pc_side side;
    pc_side_desc scene; // Changes to it reach the scene at the next step or drawing.
    pc_side_view_desc view;
    pc_texture target;
    pc_rgba pixels[STREET_HEIGHT][STREET_WIDTH];
} test_street;
extern test_street street;

int street_set_up(void **state);
int street_tear_down(void **state);
#define STREET_TEST(name) cmocka_unit_test_setup_teardown(name, street_set_up, street_tear_down)
int run_element_tests(void);
int run_light_tests(void);
int run_mirror_tests(void);
int run_water_tests(void);
int run_rain_tests(void);
int run_shadow_tests(void);
int run_particle_tests(void);

// A white rectangle whose bottom middle is at x, y.
pc_element_desc block(float x, float y, float width, float height);
// A point lamp with no bulb.
pc_element_desc lamp(float x, float y, float depth, float intensity);
// Still, full water over all the ground, which mirrors everything wholly whatever the angle.
pc_element_desc flood(void);
pc_element add(pc_element_desc desc);
void change(pc_element element, pc_element_desc desc);
pc_texture paint(uint32_t width, uint32_t height, pc_pixel_format format, const void *data);
void fall_dark(void);
void run_for(double seconds);

void show(void);
// The pixel that holds a point of the picture plane, and its red.
pc_rgba seen(float x, float y);
static inline float red(float x, float y) { return seen(x, y).r; }
pc_vec2 pixel_centre(int column, int row);
// The red of the ground at a place.
float red_on_ground(float x, float depth);
// The red summed over a box of the picture plane, as an area in square metres.
float red_within(float left, float bottom, float right, float top);
float red_in_all(void);
// Of the last frame, as sum_passes().
static inline pass_totals passes(const char *name) { return sum_passes(street.engine, name); }
