// A mesh's levels of detail.
#pragma once

#include "scene/mesh.h"

// What to draw. Level 0 is the mesh itself.
typedef struct pc_level {
    const pc_mesh_record *mesh;
    pc_device_buffer *indices; // These may not be that mesh's own. NULL takes its vertices in order.
    uint32_t count;
    float error;
} pc_level;

// At least 1.
uint32_t pc_level_count(const pc_mesh_record *mesh);
pc_level pc_level_of(const pc_engine *engine, const pc_mesh_record *mesh, uint32_t number);
// The coarsest whose error is less than `allowed`. Supplied levels do not serve a mesh that is deformed.
uint32_t pc_level_within(const pc_mesh_record *mesh, float allowed, bool is_deformed);
// Adds a level that shares the mesh's vertices. There must be room for it.
bool pc_levels_append(pc_engine *engine, pc_mesh_record *mesh, const uint32_t *corners, uint32_t count, float error,
                      pc_error *err);
void pc_levels_release(pc_engine *engine, pc_mesh_record *mesh);
