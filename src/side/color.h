// Arithmetic on colours, a channel at a time.
#pragma once

#include "base/vectors.h"

static inline pc_rgb pc_rgb_scale(pc_rgb color, float s) { return (pc_rgb){color.r * s, color.g * s, color.b * s}; }
static inline pc_rgba pc_rgba_of_rgb(pc_rgb color, float alpha) { return (pc_rgba){color.r, color.g, color.b, alpha}; }
static inline pc_rgba pc_rgba_multiply(pc_rgba a, pc_rgba b) {
    return (pc_rgba){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}
