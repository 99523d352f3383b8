// What the tests of skins and morph targets share.
#pragma once

#include "support/stage.h"

#include "base/maths.h"

#define ONE ((pc_vec3){1, 1, 1})
#define ZERO ((pc_vec3){0, 0, 0})

// A cube about the origin, with sides of 1 and no normals.
pc_mesh_desc cube_desc(void);
// Up to eight vertices that all follow one joint.
const pc_influences *all_following(uint16_t joint);
// Up to eight copies. Each call has its own memory, for the last 128 calls.
const pc_vec3 *all_shifted(pc_vec3 shift);

pc_node add_joint(pc_node parent, pc_vec3 translation);
pc_node add_twin(pc_node node);
void give_skin(pc_node node, const pc_node *joints, uint32_t count);
// A white square that reaches 1 each way and follows one joint.
pc_node add_skinned_square(pc_node joint);
// The same with targets in place of the joint.
pc_node add_morphing_square(const pc_morph_target *targets, uint32_t count);

uint64_t version_of(pc_node node);
void assert_bounds(pc_vec3 min, pc_vec3 max);
// Draws, and checks that exactly this rectangle of the default view is covered.
void assert_covers(float left, float bottom, float right, float top);
