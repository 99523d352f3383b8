// The faces of a cube map.
#pragma once

#include "base/maths.h"
#include "image/blocks.h"

// A face of a cube shows the direction `forward + s * right + t * down`, with s and t from -1 to 1.
typedef struct pc_cube_face {
    pc_vec3 forward, right, down;
} pc_cube_face;

// The OpenGL ES 3.0 specification, table 3.21.
static inline pc_cube_face pc_cube_face_axes(uint32_t face) {
    static const pc_cube_face faces[PC_CUBE_FACES] = {
        {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}, {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
        {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}, {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
    };
    return faces[face];
}

static inline pc_vec3 pc_cube_texel_direction(uint32_t face, uint32_t x, uint32_t y, uint32_t side) {
    const pc_cube_face axes = pc_cube_face_axes(face);
    pc_vec3 offset = pc_vec3_add(pc_vec3_scale(axes.right, (float)(2 * x + 1) / (float)side - 1),
                                 pc_vec3_scale(axes.down, (float)(2 * y + 1) / (float)side - 1));
    return pc_vec3_normalize_or(pc_vec3_add(axes.forward, offset), axes.forward);
}
