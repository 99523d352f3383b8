// A small terrain of many tiles, for the stage.
#pragma once

#include "support/stage.h"

enum { LAND_SIDE = 257, LAND_TILE = 32, LAND_TILES = 9 * 9 };

// Rugged, a metre a texel, and with tiles that meet at the origin. It also gives the stage a perspective view and
// light.
pc_terrain_desc land_desc(void);
// With a colour picture that differs from each texel to the next.
pc_terrain_desc colored_land_desc(void);
// The same land, cut into a scratch folder, whose path lasts until the next call.
pc_terrain_desc cut_land(pc_terrain_desc desc, const char *name);
pc_node add_land(pc_terrain_desc desc);
pc_terrain_point ground_at(pc_node land, float x, float z);
pc_terrain_stats stats_of(pc_node land);
// Puts the camera `lift` above the ground, looking along `gaze`.
void stand(pc_node land, float x, float z, float lift, pc_vec3 gaze);
pc_image still(void);
uint32_t differing_pixels(pc_image a, pc_image b, uint32_t threshold);
// Runs `check` on the stage's device, and then on one that cannot filter floats and has one thread.
void on_both_devices(void (*check)(void));
