// Bodies in the scene of side/street.h.
#pragma once

#include "side/street.h"

#include "base/scalar.h"

#include <petrichor/side_events.h>

// Each returns how many of its tests failed.
int run_motion_tests(void);
int run_shape_tests(void);
int run_change_tests(void);
int run_floating_tests(void);
int run_hardship_tests(void);

pc_element_desc box(pc_body_kind kind, float x, float y, float width, float height);
pc_element add_floor(void);            // Its top is at 0.
pc_element add_pool(pc_liquid liquid); // Its surface is at 0, and it is 20 m deep.
pc_body_state body_of(pc_element element);
void set_velocity(pc_element element, float x, float y);
pc_body_hit cast(float from_x, float from_y, float to_x, float to_y);

typedef struct heard {
    int touches, partings;
    pc_side_event first; // Of the touches.
} heard;
// Steps, and counts the events of one element.
heard listen(pc_element element, int steps);
