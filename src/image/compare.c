#include "image/bitmap.h"
#include "image/pixel.h"

#include <petrichor/compare.h>

#include <stdlib.h>

// A quarter of the pixel's brightness: enough to find one's way by, and too dim to hide a mark.
static pc_rgba8 backdrop(pc_rgba8 pixel) {
    uint8_t grey = (uint8_t)((pixel.r + pixel.g + pixel.b) * pixel.a / (3 * 255 * 4));
    return (pc_rgba8){grey, grey, grey, 255};
}

// `marks` may be NULL.
static pc_comparison measure(const pc_pixels *first, const pc_pixels *second, uint32_t threshold, pc_rgba8 *marks) {
    pc_comparison result = {.pixel_count = first->width * first->height};
    uint64_t total = 0;
    for (size_t i = 0; i < result.pixel_count; i++) {
        pc_rgba8 a = pc_pixel_as_saved(first, i), b = pc_pixel_as_saved(second, i);
        if (a.a == 0 && b.a == 0) b = a;
        uint32_t red = abs(a.r - b.r), green = abs(a.g - b.g), blue = abs(a.b - b.b), alpha = abs(a.a - b.a);
        uint32_t largest = pc_max_u32(pc_max_u32(red, green), pc_max_u32(blue, alpha));
        total += red + green + blue + alpha;
        result.largest_difference = pc_max_u32(result.largest_difference, largest);
        result.differing_pixels += largest > threshold;
        if (marks) marks[i] = largest > threshold ? (pc_rgba8){255, (uint8_t)largest, 0, 255} : backdrop(a);
    }
    result.mean_difference = (double)total / (4.0 * result.pixel_count);
    return result;
}

bool pc_image_compare(pc_engine *engine, pc_image a, pc_image b, uint32_t threshold, pc_comparison *out,
                      pc_image *difference, pc_error *err) {
    *out = (pc_comparison){0};
    if (difference) *difference = (pc_image){0};
    pc_pixels first, second;
    if (!pc_image_pixels(engine, a, &first, err) || !pc_image_pixels(engine, b, &second, err)
        || !pc_check_range(threshold, 0, 255, "comparison threshold", err))
        return false;
    if (first.width != second.width || first.height != second.height)
        return pc_fail(err, PC_ERROR_ARGUMENT, "the pictures are %ux%u and %ux%u; they must be the same size",
                       first.width, first.height, second.width, second.height);
    pc_bitmap marks = {0};
    if (difference
        && !pc_bitmap_create(&engine->context.allocator, first.width, first.height, PC_PIXEL_SRGB8, &marks, err))
        return false;
    pc_comparison result = measure(&first, &second, threshold, marks.levels[0]);
    if (difference && !pc_image_adopt(engine, &marks, difference, err)) return false;
    *out = result;
    return true;
}
