// A ground that faces the stage's camera, and things that cast shadows on it.
#pragma once

#include "support/stage.h"

#define YARD_TEST(name) cmocka_unit_test_setup_teardown(name, yard_set_up, stage_tear_down)

// The ground is the plane z = 0, out to 4 each way. The maps are small, for speed.
int yard_set_up(void **state);
extern pc_node ground;

pc_light_desc light_of(pc_light_kind kind);
// It stands at (-2, 0, 2) and shines at the origin.
pc_node add_slanting_light(pc_light_desc light);
// A square of side 0.5 at (-1.5, 0, 1.5): out of view, and between that light and the origin.
pc_node add_blocker(pc_mesh_desc mesh, pc_material_desc material);
void move_blocker(pc_node blocker, float y);
pc_material_desc matte(void);

// Draws with and without shadows, and leaves in each pixel's red the share of its light that is left.
void draw_shares(void);
float share_at(float x, float y);
