// What the rest of the scene needs of skins and morph weights. The code is in deform/.
#pragma once

#include "scene/mesh.h"
#include "scene/scene.h"

// For these three, the scene must be up to date.

// Whether its skin or its weights may move any vertex.
bool pc_node_is_deformed(const pc_node_record *node);
// It changes whenever the vertices move in the node's space.
uint64_t pc_deformation_version(const pc_node_record *node);
// Writes where a mesh's vertices are drawn, in the space of the node or of its instance, as the caller numbered them.
void pc_deform_positions(const pc_node_record *node, const pc_mesh_record *mesh, uint32_t instance, pc_vec3 *out);

// Gives the node as many weights as its meshes have targets. New ones, or all if `afresh`, are at rest.
bool pc_node_fit_weights(pc_engine *engine, pc_node_record *node, bool afresh, pc_error *err);
// Call it after the number or order of the instances may have changed.
void pc_node_fit_instance_weights(pc_node_record *node);
void pc_node_release_deformation(pc_engine *engine, pc_node_record *node);

// ---- The steps of pc_scene_update(). They fail for no lack of memory, unless they take `err`.

// Lists the skins in which a node that has moved is a joint.
void pc_note_moved_joint(const pc_node_record *node);
// Lists a deformed node that has changed.
bool pc_note_changed_deformation(pc_engine *engine, pc_node_record *node, pc_error *err);
// Poses the listed skins, and marks the nodes that wear them as changed.
void pc_pose_skins(pc_engine *engine, pc_scene_record *scene);
// Measures the listed nodes, and empties the list of skins.
void pc_measure_deformations(pc_engine *engine, pc_scene_record *scene);
// Takes a node off the list, and gives the box around it in the world. NULL at the end.
pc_node_record *pc_next_measured(pc_scene_record *scene, pc_bounds *bounds);
