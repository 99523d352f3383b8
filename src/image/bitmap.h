// Pixels that the engine owns, with their mip levels.
#pragma once

#include "base/context.h"
#include "base/file.h"

#include <petrichor/image.h>

enum { PC_MAX_BITMAP_SIDE = 16384, PC_MAX_BITMAP_LEVELS = 15 };

// Laid out as pc_pixels describes. Each level is half the one before, rounded down and at least 1.
typedef struct pc_bitmap {
    uint32_t width, height;
    pc_pixel_format format;
    uint32_t level_count;
    void *levels[PC_MAX_BITMAP_LEVELS];
    bool ignores_alpha; // Set it where nothing will read alpha, so that mips count the colours of clear texels too.
    float cutoff;       // Above 0, each level of bytes has the same share of texels whose alpha reaches it.
} pc_bitmap;

// One level, not cleared.
bool pc_bitmap_create(const pc_allocator *allocator, uint32_t width, uint32_t height, pc_pixel_format format,
                      pc_bitmap *out, pc_error *err);
void pc_bitmap_release(const pc_allocator *allocator, pc_bitmap *bitmap); // {0} is allowed.
pc_pixels pc_bitmap_level(const pc_bitmap *bitmap, uint32_t level);

// The size that an encoded picture's header gives, without decoding it.
bool pc_bitmap_measure(pc_bytes encoded, uint32_t *width, uint32_t *height, pc_error *err);
// PNG, JPEG or TGA to PC_PIXEL_SRGB8, and Radiance HDR to PC_PIXEL_FLOAT, told apart by their bytes. A caller that
// knows the bytes to be data sets the format to PC_PIXEL_RGBA8 afterwards. It may run inside a job.
bool pc_bitmap_decode(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err);

// Fills every level below the first, down to 1x1, averaging in linear light. Levels that exist are reused, so
// doing it again for new pixels allocates nothing. It may run inside a job.
bool pc_bitmap_build_mips(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err);

// Gives a bitmap to the engine as a public image. `*bitmap` is emptied, and released on failure.
bool pc_image_adopt(pc_engine *engine, pc_bitmap *bitmap, pc_image *out, pc_error *err);
// Releases every image that is left, and the pool.
void pc_image_release_all(pc_engine *engine);
