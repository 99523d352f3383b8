// A mirror that fills the stage's view, in a room whose walls glow evenly.
#pragma once

#include "support/stage.h"

#define ROOM_TEST(name) cmocka_unit_test_setup_teardown(name, room_set_up, stage_tear_down)

// The walls are 10 from the origin each way, and red. The mirror is the plane z = 0. There is no probe yet.
int room_set_up(void **state);
extern pc_node room, mirror;

pc_material_desc glowing(float r, float g, float b);
void set_material(pc_node node, pc_material_desc material);
void paint_room(float r, float g, float b);
pc_rgb blue_sky(pc_vec3 direction);

pc_probe_desc small_probe(pc_probe_update update);
pc_node add_probe(pc_probe_desc probe, pc_vec3 position);
void recapture(pc_node probe);
pc_probe_status status_of(pc_node node);

// Draws a live frame, and gives its middle.
pc_rgba look(void);
