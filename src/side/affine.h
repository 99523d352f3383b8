// Transforms of the plane.
#pragma once

#include "base/maths.h"

typedef struct pc_affine {
    pc_vec2 x, y, origin; // Where the two axes and the origin go.
} pc_affine;

static inline pc_vec2 pc_vec2_add(pc_vec2 a, pc_vec2 b) { return (pc_vec2){a.x + b.x, a.y + b.y}; }
static inline pc_vec2 pc_vec2_subtract(pc_vec2 a, pc_vec2 b) { return (pc_vec2){a.x - b.x, a.y - b.y}; }
static inline pc_vec2 pc_vec2_scale(pc_vec2 v, float s) { return (pc_vec2){v.x * s, v.y * s}; }
static inline float pc_vec2_dot(pc_vec2 a, pc_vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float pc_vec2_cross(pc_vec2 a, pc_vec2 b) { return a.x * b.y - a.y * b.x; }
static inline float pc_vec2_length(pc_vec2 v) { return sqrtf(pc_vec2_dot(v, v)); }
static inline pc_vec2 pc_vec2_mix(pc_vec2 a, pc_vec2 b, float t) {
    return (pc_vec2){pc_mix(a.x, b.x, t), pc_mix(a.y, b.y, t)};
}

static inline pc_vec2 pc_affine_direction(const pc_affine *m, pc_vec2 v) {
    return pc_vec2_add(pc_vec2_scale(m->x, v.x), pc_vec2_scale(m->y, v.y));
}
static inline pc_vec2 pc_affine_point(const pc_affine *m, pc_vec2 p) {
    return pc_vec2_add(pc_affine_direction(m, p), m->origin);
}
// Applies `second` after `first`.
static inline pc_affine pc_affine_multiply(const pc_affine *second, const pc_affine *first) {
    return (pc_affine){pc_affine_direction(second, first->x), pc_affine_direction(second, first->y),
                       pc_affine_point(second, first->origin)};
}
