// Filling a packed glyph's outline.
#pragma once

#include "frame/font_pack.h"

typedef struct pc_outline {
    const pc_packed_point *points;
    size_t point_count;
    float scale, shift; // Pixels in one of the font's units, and pixels to the right.
} pc_outline;

// The pixels that it may touch, with no rows.
pc_glyph_bitmap pc_outline_measure(const pc_outline *outline);
// `areas` is all zeros, one for each pixel of `box` and one more. `coverage` gets a byte for each pixel.
void pc_outline_fill(const pc_outline *outline, pc_glyph_bitmap box, float *areas, uint8_t *coverage);
