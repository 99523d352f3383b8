// Vector and matrix arithmetic on the public types.
#pragma once

#include "base/scalar.h"

#include <petrichor/maths.h>

static inline pc_vec3 pc_vec3_add(pc_vec3 a, pc_vec3 b) { return (pc_vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline pc_vec3 pc_vec3_subtract(pc_vec3 a, pc_vec3 b) { return (pc_vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline pc_vec3 pc_vec3_scale(pc_vec3 v, float s) { return (pc_vec3){v.x * s, v.y * s, v.z * s}; }
static inline float pc_vec3_dot(pc_vec3 a, pc_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float pc_vec3_length(pc_vec3 v) { return sqrtf(pc_vec3_dot(v, v)); }
static inline bool pc_vec3_is_finite(pc_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

static inline pc_vec3 pc_vec3_cross(pc_vec3 a, pc_vec3 b) {
    return (pc_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// `v` at length 1, or `fallback` if it has no direction.
pc_vec3 pc_vec3_normalize_or(pc_vec3 v, pc_vec3 fallback);
// Some unit vector at a right angle to a unit vector.
pc_vec3 pc_vec3_perpendicular(pc_vec3 unit);

// `q` at length 1, or `fallback` if it has no direction.
pc_quat pc_quat_normalize_or(pc_quat q, pc_quat fallback);
// Turns at an even rate, the short way round. Exact at both ends.
pc_quat pc_quat_slerp(pc_quat from, pc_quat to, float share);

static inline pc_mat4 pc_mat4_identity(void) { return (pc_mat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}}; }
static inline pc_vec3 pc_mat4_column(const pc_mat4 *matrix, int column) {
    return (pc_vec3){matrix->m[4 * column], matrix->m[4 * column + 1], matrix->m[4 * column + 2]};
}

// Applies `second` after `first`.
pc_mat4 pc_mat4_multiply(const pc_mat4 *second, const pc_mat4 *first);
// False, with `*out` the identity, for a matrix that has no inverse.
bool pc_mat4_invert(const pc_mat4 *matrix, pc_mat4 *out);
pc_vec4 pc_mat4_apply(const pc_mat4 *matrix, pc_vec4 v);
// These three take the matrix as affine.
pc_vec3 pc_mat4_point(const pc_mat4 *matrix, pc_vec3 point);
pc_vec3 pc_mat4_direction(const pc_mat4 *matrix, pc_vec3 direction);
bool pc_mat4_mirrors(const pc_mat4 *matrix);

static inline pc_bounds pc_bounds_empty(void) {
    return (pc_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}
static inline bool pc_bounds_is_empty(pc_bounds bounds) { return bounds.min.x > bounds.max.x; }
static inline float pc_distance_to_bounds(pc_vec3 p, pc_bounds b) {
    const pc_vec3 nearest = {pc_clamp(p.x, b.min.x, b.max.x), pc_clamp(p.y, b.min.y, b.max.y),
                             pc_clamp(p.z, b.min.z, b.max.z)};
    return pc_vec3_length(pc_vec3_subtract(nearest, p));
}

static inline pc_vec3 pc_bounds_center(pc_bounds bounds) {
    return pc_vec3_add(pc_vec3_scale(bounds.min, 0.5f), pc_vec3_scale(bounds.max, 0.5f));
}
static inline pc_bounds pc_bounds_union(pc_bounds a, pc_bounds b) {
    return (pc_bounds){{pc_min(a.min.x, b.min.x), pc_min(a.min.y, b.min.y), pc_min(a.min.z, b.min.z)},
                       {pc_max(a.max.x, b.max.x), pc_max(a.max.y, b.max.y), pc_max(a.max.z, b.max.z)}};
}
static inline pc_bounds pc_bounds_with(pc_bounds bounds, pc_vec3 point) {
    return pc_bounds_union(bounds, (pc_bounds){point, point});
}
// Corners 0 to 7.
static inline pc_vec3 pc_bounds_corner(pc_bounds b, int corner) {
    return (pc_vec3){corner & 1 ? b.max.x : b.min.x, corner & 2 ? b.max.y : b.min.y, corner & 4 ? b.max.z : b.min.z};
}
// The smallest box along the axes that holds the moved box.
pc_bounds pc_bounds_transform(pc_bounds bounds, const pc_mat4 *matrix);
