#include "render/detail.h"

#include "scene/levels.h"

static const float SLACK = 1.15f; // A node's size on screen can change by this factor either way and not be noticed.

float pc_allowed_error(const pc_shot *shot, float distance) {
    const pc_mat4 projection = pc_eye_lens(&shot->eye);
    float w = fabsf(projection.m[11]) * distance + projection.m[15];
    return shot->view.detail_pixels * 2 * w / (fabsf(projection.m[5]) * pc_shot_whole_size(shot).y);
}

// A batch goes by its nearest corner and its largest instance.
uint32_t pc_choose_level(const pc_shot *shot, pc_node_record *node, const pc_mesh_record *mesh) {
    if (!mesh->levels || shot->view.detail_pixels == 0) return 0;
    const pc_instances *instances = pc_node_instances(node);
    float scale = pc_largest_scale(&node->world) * (instances ? instances->largest_scale : 1);
    float distance = pc_distance_to_bounds(shot->eye.position, pc_node_box(node));
    float allowed = scale > 0 ? pc_allowed_error(shot, distance) / scale : 0;
    if (!shot->is_still)
        allowed = node->allowed_error = pc_clamp(node->allowed_error, allowed / SLACK, allowed * SLACK);
    return pc_level_within(mesh, allowed, node->deformation);
}
