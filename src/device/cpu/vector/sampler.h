// The two halves of a texture look-up: finding the texels, and reading them.
#pragma once

#include "device/cpu/vector/texels.h"

enum { PC_WEIGHT_BITS = 8, PC_WEIGHT_ONE = 1 << PC_WEIGHT_BITS }; // As in GPUs: 256 steps between texels or levels.

// The squared length in texels of a pixel's step along x and along y.
typedef struct pc_spans {
    vfloat x, y;
} pc_spans;

// Fills lookup->footprint.
#define pc_find_footprint PC_FOR_THIS_ISA(pc_find_footprint)
void pc_find_footprint(pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode, int32_t offset_x,
                       int32_t offset_y);
// From the gradients in the look-up.
#define pc_measure_spans PC_FOR_THIS_ISA(pc_measure_spans)
pc_spans pc_measure_spans(const pc_lookup *lookup, const pc_cpu_texture *texture, int k);
// Fills lookup->texel from lookup->footprint.
#define pc_filter_texels PC_FOR_THIS_ISA(pc_filter_texels)
void pc_filter_texels(pc_lookup *lookup, const pc_cpu_sampler *sampler, uint32_t channels);
// Fills lookup->texel by itself, for a sampler with `is_tent`.
#define pc_sample_tent PC_FOR_THIS_ISA(pc_sample_tent)
void pc_sample_tent(pc_lookup *lookup, const pc_cpu_sampler *sampler);

PC_INLINE bool pc_is_all_nearest(const pc_sampling *sampling) {
    return sampling->magnify == PC_FILTER_NEAREST && sampling->minify == PC_FILTER_NEAREST;
}

// log2(sqrt(x)) to within 0.004. A float's bits, read as an integer, are its logarithm but for a sag that a parabola
// in the mantissa makes up.
PC_INLINE vfloat pc_level_of_span(vfloat squared) {
    const float sag = 0.3466f;
    vint bits = (vint)squared & INT32_MAX;
    vfloat mantissa = vi_to_float(bits & 0x7fffff) * 0x1p-23f;
    return vi_to_float(bits - (vint)vf(1)) * 0x1p-24f + (sag / 2) * mantissa * (1 - mantissa);
}
