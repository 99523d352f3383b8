// Vectors, boxes and transforms in two dimensions.
#pragma once

#include "base/maths.h"

// ---- Vectors

static inline pc_vec2 pc_vec2_add(pc_vec2 a, pc_vec2 b) { return (pc_vec2){a.x + b.x, a.y + b.y}; }
static inline pc_vec2 pc_vec2_subtract(pc_vec2 a, pc_vec2 b) { return (pc_vec2){a.x - b.x, a.y - b.y}; }
static inline pc_vec2 pc_vec2_scale(pc_vec2 v, float s) { return (pc_vec2){v.x * s, v.y * s}; }
static inline float pc_vec2_dot(pc_vec2 a, pc_vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float pc_vec2_cross(pc_vec2 a, pc_vec2 b) { return a.x * b.y - a.y * b.x; }
static inline float pc_vec2_length(pc_vec2 v) { return sqrtf(pc_vec2_dot(v, v)); }
static inline pc_vec2 pc_vec2_mix(pc_vec2 a, pc_vec2 b, float t) {
    return (pc_vec2){pc_mix(a.x, b.x, t), pc_mix(a.y, b.y, t)};
}

// A quarter of a turn counter-clockwise.
static inline pc_vec2 pc_vec2_left(pc_vec2 v) { return (pc_vec2){-v.y, v.x}; }
static inline pc_vec2 pc_vec2_at_angle(float angle) { return (pc_vec2){pc_cos(angle), pc_sin(angle)}; }
// Turns `v` by the angle whose cosine and sine are in `by`.
static inline pc_vec2 pc_vec2_turn(pc_vec2 v, pc_vec2 by) {
    return (pc_vec2){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}
// `v` at length 1, or +Y if it has no direction.
static inline pc_vec2 pc_vec2_unit(pc_vec2 v) {
    float length = pc_vec2_length(v);
    return length > 0 ? pc_vec2_scale(v, 1 / length) : (pc_vec2){0, 1};
}

// ---- Boxes

// Along the axes. It is empty when min.x is above max.x.
typedef struct pc_box {
    pc_vec2 min, max;
} pc_box;

static inline pc_box pc_box_empty(void) { return (pc_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}; }
static inline pc_box pc_box_union(pc_box a, pc_box b) {
    return (pc_box){{pc_min(a.min.x, b.min.x), pc_min(a.min.y, b.min.y)},
                    {pc_max(a.max.x, b.max.x), pc_max(a.max.y, b.max.y)}};
}
static inline pc_box pc_box_with(pc_box box, pc_vec2 point) { return pc_box_union(box, (pc_box){point, point}); }
static inline pc_box pc_box_widened(pc_box box, float margin) {
    return (pc_box){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}
static inline bool pc_boxes_meet(pc_box a, pc_box b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}
static inline pc_box pc_box_around(pc_vec2 center, pc_vec2 half_size) {
    return (pc_box){pc_vec2_subtract(center, half_size), pc_vec2_add(center, half_size)};
}
static inline pc_vec2 pc_box_size(pc_box box) { return pc_vec2_subtract(box.max, box.min); }
static inline pc_vec2 pc_box_center(pc_box box) { return pc_vec2_mix(box.min, box.max, 0.5f); }
// Corners 0 to 3, in the order of pc_bounds_corner().
static inline pc_vec2 pc_box_corner(pc_box box, int corner) {
    return (pc_vec2){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y};
}
// Its corners as a polygon, counter-clockwise from `min`.
static inline void pc_box_outline(pc_box box, pc_vec2 corners[4]) {
    corners[0] = box.min;
    corners[1] = (pc_vec2){box.max.x, box.min.y};
    corners[2] = box.max;
    corners[3] = (pc_vec2){box.min.x, box.max.y};
}

// ---- Transforms

typedef struct pc_affine {
    pc_vec2 x, y, origin; // Where the two axes and the origin go.
} pc_affine;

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
// What it multiplies areas by. It is negative if it mirrors.
static inline float pc_affine_determinant(const pc_affine *m) { return pc_vec2_cross(m->x, m->y); }
static inline bool pc_affine_mirrors(const pc_affine *m) { return pc_affine_determinant(m) < 0; }
// The direction that `m` takes to `v`, and the point that it takes to `p`. Neither is finite if it flattens the plane.
static inline pc_vec2 pc_affine_undo_direction(const pc_affine *m, pc_vec2 v) {
    return pc_vec2_scale((pc_vec2){pc_vec2_cross(v, m->y), pc_vec2_cross(m->x, v)}, 1 / pc_affine_determinant(m));
}
static inline pc_vec2 pc_affine_undo_point(const pc_affine *m, pc_vec2 p) {
    return pc_affine_undo_direction(m, pc_vec2_subtract(p, m->origin));
}
// False for one that has no inverse.
static inline bool pc_affine_invert(const pc_affine *m, pc_affine *out) {
    float scale = 1 / pc_affine_determinant(m);
    *out = (pc_affine){.x = {m->y.y * scale, -m->x.y * scale}, .y = {-m->y.x * scale, m->x.x * scale}};
    out->origin = pc_vec2_scale(pc_affine_direction(out, m->origin), -1);
    return isfinite(scale);
}
