/// Comparing pictures, for pixel tests that need no GPU.
#ifndef PETRICHOR_COMPARE_H
#define PETRICHOR_COMPARE_H

#include <petrichor/image.h>

/// How far apart two pictures are. Differences are in 8-bit steps, 0 to 255, between the channels of the pixels as
/// pc_image_save_png() would write them. Two pixels that are both wholly transparent are the same, whatever their
/// colour.
typedef struct pc_comparison {
    uint32_t pixel_count;
    uint32_t differing_pixels;   ///< Those with a channel that differs by more than the threshold.
    uint32_t largest_difference; ///< In any channel of any pixel.
    double mean_difference;      ///< Over all four channels of all pixels.
} pc_comparison;

/// Compares two pictures of the same size. `threshold` is 0 to 255; with 0, any difference counts.
/// Unless `difference` is NULL it gets a new image, for you to destroy: a dim grey copy of `a` with the differing
/// pixels in colour, from red for the slightest to yellow for the greatest.
/// Fails, with the results {0}, on a bad handle or threshold, sizes that differ, or lack of memory.
PC_API bool pc_image_compare(pc_engine *engine, pc_image a, pc_image b, uint32_t threshold, pc_comparison *out,
                             pc_image *difference, pc_error *err);

#endif
