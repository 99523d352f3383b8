// Choosing levels of detail by size on screen.
#pragma once

#include "render/shot.h"

// The length that covers the view's `detail_pixels` at a distance from the shot's eye.
float pc_allowed_error(const pc_shot *shot, float distance);
// For one of a node's meshes. In live frames the node remembers, so that it does not flicker between two levels.
uint32_t pc_choose_level(const pc_shot *shot, pc_node_record *node, const pc_mesh_record *mesh);
