// What the rest of the scene needs of skins and morph weights. The code is in deform/.
#pragma once

#include "scene/mesh.h"
#include "scene/scene.h"

// Whether its skin or its weights may move any vertex.
bool pc_node_is_deformed(const pc_node_record *node);
// It changes whenever the vertices move in the node's space. The scene must be up to date.
uint64_t pc_deformation_version(const pc_node_record *node);
// Writes where a mesh's vertices are drawn, in the space of the node or of its instance, as the caller numbered them.
void pc_deform_positions(const pc_node_record *node, const pc_mesh_record *mesh, uint32_t instance, pc_vec3 *out);
