// Single pixels, between linear light and the formats that store it.
#pragma once

#include "base/scalar.h"

#include <petrichor/image.h>
#include <petrichor/maths.h>

typedef struct pc_rgba8 {
    uint8_t r, g, b, a;
} pc_rgba8;

static inline size_t pc_pixel_size(pc_pixel_format format) {
    return format == PC_PIXEL_FLOAT ? sizeof(pc_rgba) : sizeof(pc_rgba8);
}

static inline pc_rgba pc_rgba_mix(pc_rgba a, pc_rgba b, float t) {
    return (pc_rgba){pc_mix(a.r, b.r, t), pc_mix(a.g, b.g, t), pc_mix(a.b, b.b, t), pc_mix(a.a, b.a, t)};
}

// Clamps to 0..1, and takes NaN as 0.
static inline uint8_t pc_unit_to_byte(float value) { return (uint8_t)(pc_clamp(value, 0, 1) * 255 + 0.5f); }

static inline pc_rgba8 pc_pixel_to_bytes(pc_rgba color) {
    return (pc_rgba8){pc_unit_to_byte(color.r), pc_unit_to_byte(color.g), pc_unit_to_byte(color.b),
                      pc_unit_to_byte(color.a)};
}

static inline pc_rgba8 pc_pixel_to_srgb(pc_rgba color) {
    return pc_pixel_to_bytes((pc_rgba){pc_linear_to_srgb(pc_clamp(color.r, 0, 1)),
                                       pc_linear_to_srgb(pc_clamp(color.g, 0, 1)),
                                       pc_linear_to_srgb(pc_clamp(color.b, 0, 1)), color.a});
}

// A pixel as a PNG holds it: bytes stay as they are, and floats become sRGB.
static inline pc_rgba8 pc_pixel_as_saved(const pc_pixels *pixels, size_t index) {
    if (pixels->format == PC_PIXEL_FLOAT) return pc_pixel_to_srgb(((const pc_rgba *)pixels->data)[index]);
    return ((const pc_rgba8 *)pixels->data)[index];
}
