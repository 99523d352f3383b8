/// Vectors, rotations and colours. Lengths are metres and angles radians. Y is up and space is right-handed.
#ifndef PETRICHOR_MATHS_H
#define PETRICHOR_MATHS_H

#include <petrichor/base.h>

// clang-format off
typedef struct pc_vec2 { float x, y; } pc_vec2;
typedef struct pc_vec3 { float x, y, z; } pc_vec3;
typedef struct pc_vec4 { float x, y, z, w; } pc_vec4;
/// A rotation, of length 1. {0, 0, 0, 1} turns nothing.
typedef struct pc_quat { float x, y, z, w; } pc_quat;
/// Column by column, as in glTF and GLSL: the translation is m[12], m[13] and m[14].
typedef struct pc_mat4 { float m[16]; } pc_mat4;
/// Linear light with the sRGB primaries.
typedef struct pc_rgb { float r, g, b; } pc_rgb;
/// Linear light with straight (not premultiplied) alpha.
typedef struct pc_rgba { float r, g, b, a; } pc_rgba;
/// A box along the axes. It is empty when min.x is above max.x.
typedef struct pc_bounds { pc_vec3 min, max; } pc_bounds;
// clang-format on

/// Scales, then rotates, then translates.
typedef struct pc_transform {
    pc_vec3 translation;
    pc_quat rotation;
    pc_vec3 scale;
} pc_transform;

PC_API pc_transform pc_transform_identity(void);
PC_API pc_mat4 pc_transform_matrix(pc_transform transform);

/// Turns counter-clockwise as seen from the tip of `axis`, which may have any length but zero.
PC_API pc_quat pc_quat_from_axis_angle(pc_vec3 axis, float angle);
/// Turns by `second` after turning by `first`.
PC_API pc_quat pc_quat_multiply(pc_quat second, pc_quat first);
/// Turns -Z, along which cameras and lights point, to `direction`, keeping +Y as near to `up` as it can.
PC_API pc_quat pc_quat_look(pc_vec3 direction, pc_vec3 up);

/// The linear light of a colour as it is written for the web: 0xff8000 is orange.
PC_API pc_rgb pc_rgb_from_hex(uint32_t srgb);

#endif
