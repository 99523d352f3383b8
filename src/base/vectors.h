// Conversions between the small vector types, and the shorthands that go with them.
#pragma once

#include "base/maths.h"

static inline pc_vec3 pc_vec3_of_rgb(pc_rgb color) { return (pc_vec3){color.r, color.g, color.b}; }
static inline pc_vec3 pc_vec3_of_vec4(pc_vec4 v) { return (pc_vec3){v.x, v.y, v.z}; }
static inline pc_vec4 pc_vec4_of_vec3(pc_vec3 v, float w) { return (pc_vec4){v.x, v.y, v.z, w}; }

// a + b * scale.
static inline pc_vec3 pc_vec3_add_scaled(pc_vec3 a, pc_vec3 b, float scale) {
    return pc_vec3_add(a, pc_vec3_scale(b, scale));
}
static inline float pc_vec3_distance(pc_vec3 a, pc_vec3 b) { return pc_vec3_length(pc_vec3_subtract(a, b)); }
static inline float pc_vec3_greatest(pc_vec3 v) { return pc_max(v.x, pc_max(v.y, v.z)); }
static inline float pc_rgb_greatest(pc_rgb color) { return pc_vec3_greatest(pc_vec3_of_rgb(color)); }
static inline float pc_bounds_diagonal(pc_bounds bounds) { return pc_vec3_distance(bounds.max, bounds.min); }
