// A node's skin and morph weights, and the pose that they give it.
//
// pc_scene_update() notes the skins whose joints it has moved and the deformed nodes that it has met. It then poses
// the first and measures the second on the worker threads. Nothing else is visited.
#pragma once

#include "scene/deform.h"

#include <petrichor/pose.h>

// Where the renderer last put something in its texture of poses. (render/pose_store.c)
typedef struct pc_pose_slot {
    uint64_t epoch, version;
    size_t start, size;
} pc_pose_slot;

// A node's part in one skin.
typedef struct pc_skin_joint {
    pc_node_record *node; // NULL once it is destroyed.
    struct pc_skin *skin;
    struct pc_skin_joint *next, **link; // In the node's list.
    pc_mat4 inverse_bind;
} pc_skin_joint;

// The top three rows of a matrix.
typedef struct pc_joint_matrix {
    pc_vec4 rows[3];
} pc_joint_matrix;

// All nodes with the same joints and inverse binds share one.
typedef struct pc_skin {
    uint32_t joint_count;
    pc_skin_joint *joints;
    // From the mesh's space to the skin's, which has the world's axes and `anchor` as its origin. So the numbers are
    // small wherever the figure stands.
    pc_joint_matrix *matrices;
    pc_vec3 anchor;
    uint64_t version; // Of the matrices; 0 until they are first worked out.
    bool is_listed;
    struct pc_deformation *wearers;
    pc_pose_slot slot;
} pc_skin;

// It has the size of a texel, and is uploaded as it is.
typedef struct pc_active_target {
    float target, weight, unused[2];
} pc_active_target;

typedef struct pc_morph {
    PC_ARRAY(float) weights;
    PC_ARRAY(float) instance_weights; // As many for each as `weights`, by the caller's numbers.
    PC_ARRAY(bool) has_own;           // Instances past its end have none.

    // Lists of the targets whose weights are not zero, filled up to `list_length` with zeros. There is one for each
    // instance, in the order in which they are stored, or one for all.
    PC_ARRAY(pc_active_target) lists;
    uint32_t list_length;
    bool lists_are_per_instance, lists_are_stale;
    uint64_t version; // Of the lists.
    bool has_warned;
    pc_pose_slot slot;
} pc_morph;

typedef struct pc_posed_part {
    pc_bounds bounds;   // In the world, around all instances.
    bool mirrored;      // Most of its joints turn it inside out.
    bool is_two_handed; // Some do and some do not.
} pc_posed_part;

typedef struct pc_deformation {
    pc_node_record *node;
    pc_skin *skin;
    struct pc_deformation *next_wearer, **wearer_link;
    pc_morph morph;
    PC_ARRAY(pc_posed_part) parts;
    bool is_listed;
} pc_deformation;

// Gives a node its deformation, unless it has one. (deformation.c)
pc_deformation *pc_deformation_of(pc_engine *engine, pc_node_record *node, pc_error *err);

// ---- Skins (skin.c)

void pc_skin_take_off(pc_engine *engine, pc_deformation *wearer);
// Takes a node that is about to go out of every skin.
void pc_node_release_joints(pc_node_record *node);
// The joints must have been placed. It may run in a job.
void pc_skin_pose(pc_skin *skin);
// A joint past the last counts as the last.
pc_mat4 pc_skin_matrix(const pc_skin *skin, uint32_t joint);
pc_mat4 pc_skin_to_world(const pc_skin *skin);
pc_mat4 pc_skin_to_node(const pc_skin *skin, const pc_node_record *node);

// The skin that moves one of the node's meshes, or NULL.
static inline pc_skin *pc_skin_of(const pc_node_record *node, const pc_mesh_record *mesh) {
    return node->deformation && mesh->motion.set_count ? node->deformation->skin : NULL;
}

// ---- Weights (weights.c, active_targets.c)

// Writes a target's name in quotes, or its number if it has none.
void pc_name_target(const pc_engine *engine, const pc_node_record *node, uint32_t target, char *text, size_t size);
// Makes the lists current.
bool pc_list_active_targets(pc_engine *engine, pc_node_record *node, pc_error *err);

// The weights that move one of the node's meshes, or NULL.
static inline pc_morph *pc_morph_of(const pc_node_record *node, const pc_mesh_record *mesh) {
    bool moves = node->deformation && node->deformation->morph.list_length && mesh->motion.targets.count;
    return moves ? &node->deformation->morph : NULL;
}

// `place` is among the instances as they are stored.
static inline const pc_active_target *pc_morph_list(const pc_morph *morph, size_t place) {
    return &morph->lists.items[morph->lists_are_per_instance ? place * morph->list_length : 0];
}

// ---- Bounds (bounds.c)

// In the mesh's space.
typedef struct pc_morphed_bounds {
    pc_bounds shift;  // Around what the targets add to any vertex.
    pc_bounds bounds; // Around the vertices after that.
} pc_morphed_bounds;

pc_morphed_bounds pc_morph_bounds(const pc_node_record *node, const pc_mesh_record *mesh, size_t place);
// Around the morphed vertices that were in `box`.
pc_bounds pc_morphed_box(const pc_morphed_bounds *morphed, pc_bounds box);
// Fills in the parts. The skin and the lists must be current. It may run in a job.
void pc_deformation_measure(const pc_engine *engine, pc_deformation *deformation);
