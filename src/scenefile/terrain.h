// A node's terrain, as a scene file gives it.
#pragma once

#include "scenefile/script.h"

#include <petrichor/terrain.h>

typedef struct pc_node_terrain {
    bool enabled;
    pc_terrain_desc desc; // Its paths are the file's own, and "" for none.
} pc_node_terrain;

extern const pc_field_table pc_node_terrain_fields;

pc_node_terrain pc_node_terrain_defaults(void);
bool pc_node_terrain_create(pc_script *script, pc_node node, const pc_node_terrain *terrain, pc_error *err);
bool pc_node_terrain_push(pc_script *script, pc_node node, const pc_node_terrain *terrain, pc_error *err);
