// The engine's scenes and all that they are made of. Nothing here draws.
#pragma once

#include "base/context.h"

typedef struct pc_world {
    pc_pool meshes, materials, nodes, scenes, models, bundles;
    uint64_t serial;     // Counts objects as they are made. It breaks ties in sorts, which a reused slot could not.
    uint64_t mesh_clock; // Ticks when any mesh changes its bounds or is destroyed.
    PC_ARRAY(struct pc_rest_tree) rest_trees; // For each slot of `scenes` that a ray has been cast in. (ray_trees.c)
} pc_world;

bool pc_world_create(pc_engine *engine, pc_error *err);
void pc_world_destroy(pc_engine *engine);
