// A stage whose device can be told to hold back its read-backs, or to refuse them.
#pragma once

#include "support/stage.h"

typedef struct read_backs {
    bool are_late, are_refused;
    int requests, stalls; // The second counts those that were collected while late.
} read_backs;
extern read_backs reads;

int slow_set_up(void **state);
int slow_tear_down(void **state);
#define SLOW_TEST(name) cmocka_unit_test_setup_teardown(name, slow_set_up, slow_tear_down)

// Draws a live frame without reading it, and waits for the device.
void draw_unread(void);
// A shining square that reaches `half` each way from x, y.
pc_node add_patch(pc_rgb color, float x, float y, float z, float half);
// A red one that only its skin puts there.
pc_node add_posed_patch(float x, float y, float half);
