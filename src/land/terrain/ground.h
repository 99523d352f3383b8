// A terrain, for what stands on it. Places are x and z, and all is in the space of the terrain's node.
#pragma once

#include "render/shot.h"

#include <petrichor/terrain.h>

typedef struct pc_terrain pc_terrain;

// NULL if it has none. Do not keep the pointer: pc_node_set_terrain() ends it.
pc_terrain *pc_terrain_of(const pc_node_record *node);
// It rises when the node's heights change.
uint64_t pc_ground_version(const pc_terrain *terrain);

pc_bounds pc_ground_bounds(const pc_terrain *terrain);
// The rectangle, with heights that hold the ground in it at every level of detail that is finer than the rectangle.
pc_bounds pc_ground_bounds_within(const pc_terrain *terrain, pc_vec2 low, pc_vec2 high);
// The full-resolution surface, or beyond the map its nearest edge. Jobs may call it. For a folder of tiles it keeps
// only a few, so ask for neighbouring places together.
pc_terrain_point pc_ground_sample(pc_terrain *terrain, pc_vec2 place);

// The surface as a shot draws it, for a vertex shader that includes shaders/land/terrain_ground.glsl and calls
//
//     float drawn_height(vec3 foot);   // `foot.y` is what pc_ground_sample() gave.
//
// It costs nothing where the mesh is finer than the map, and three taps far off. It takes uniform block 11, samplers 12
// and 13, and no constants.
typedef struct pc_drawn_ground pc_drawn_ground;
// Call it while gathering. The result is in the frame's arena.
bool pc_ground_prepare(pc_terrain *terrain, const pc_shot *shot, const pc_drawn_ground **out, pc_error *err);
// Inside the pass. With NULL, for level ground, drawn_height() gives `foot.y`.
void pc_ground_bind(pc_engine *engine, const pc_drawn_ground *ground, pc_draw *draw);
