// What cascades, cones and cubes have in common.
#include "render/shadows/plan.h"

float pc_round_up_coarsely(float value, float steps) {
    const float least = 1e-12f; // Keeps the maps of a scene with no size finite.
    int exponent;
    float fraction = frexpf(pc_max(value, least), &exponent);
    return ldexpf(ceilf(fraction * 2 * steps) / (2 * steps), exponent);
}

pc_shadow_map *pc_start_shadow_map(const pc_shot *shot, uint64_t serial, uint64_t variant) {
    pc_shadow_map *map = &shot->shadows->maps[shot->shadows->map_count++];
    uint64_t owner = pc_hash_words(pc_hash_word(variant, serial), &shot->scene->handle, sizeof(pc_scene));
    *map = (pc_shadow_map){.owner = owner};
    return map;
}

void pc_light_axes(const pc_node_record *light, pc_vec3 axes[3]) {
    pc_axes_along(pc_vec3_scale(pc_vec3_normalize_or(pc_mat4_column(&light->world, 2), (pc_vec3){0, 0, 1}), -1), axes);
}

void pc_axes_along(pc_vec3 direction, pc_vec3 axes[3]) {
    axes[2] = direction;
    // With level rows, the shadows of upright things run along the columns, and have no steps.
    axes[0] = pc_vec3_normalize_or(pc_vec3_cross(axes[2], (pc_vec3){0, 1, 0}), (pc_vec3){1, 0, 0});
    axes[1] = pc_vec3_cross(axes[2], axes[0]);
}

pc_eye pc_shadow_face_eye(const pc_shadow_face *face) {
    return (pc_eye){.position = face->origin,
                    .right = face->axes[0],
                    .up = pc_vec3_scale(face->axes[1], -1),
                    .back = pc_vec3_scale(face->axes[2], -1),
                    .camera = {.projection = PC_PROJECTION_MATRIX, .matrix = face->projection},
                    .aspect = 1};
}

pc_mat4 pc_shadow_face_to_clip(const pc_shadow_face *face) {
    const pc_eye eye = pc_shadow_face_eye(face);
    return pc_eye_to_clip(&eye, pc_depth_range_empty());
}
