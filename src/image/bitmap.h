// Pixels that the engine owns, with their mip levels.
#pragma once

#include "base/context.h"
#include "base/reading.h"
#include "image/blocks.h"

#include <petrichor/image.h>

enum { PC_MAX_BITMAP_SIDE = 16384, PC_MAX_BITMAP_LEVELS = 15, PC_MAX_BITMAP_LAYERS = 2048 * 6 };

// What levels were made for, so that those from a pack are kept only for the same use.
typedef struct pc_mip_recipe {
    bool is_known, is_color, ignores_alpha;
    float cutoff;
} pc_mip_recipe;

// Each level is half the one before, rounded down and at least 1. A level holds its layers one after another, each
// laid out as pc_pixels describes, or as rows of blocks.
typedef struct pc_bitmap {
    uint32_t width, height;
    pc_pixel_format format; // Of the pixels, or of what the blocks decode to.
    pc_block_format blocks;
    uint32_t layer_count; // At least 1. Each face of a cube counts.
    uint32_t level_count;
    void *levels[PC_MAX_BITMAP_LEVELS];
    bool is_cube;          // Layers come in sixes: +X, -X, +Y, -Y, +Z, -Z.
    bool borrowed;         // The levels are somebody else's memory, which is neither written nor released.
    bool ignores_alpha;    // Set it where nothing will read alpha, so that mips count the colours of clear texels too.
    float cutoff;          // Above 0, each level of bytes has the same share of texels whose alpha reaches it.
    pc_mip_recipe made_by; // Not known for levels that came with a file.
} pc_bitmap;

// One level, not cleared.
bool pc_bitmap_create(const pc_allocator *allocator, uint32_t width, uint32_t height, pc_pixel_format format,
                      pc_bitmap *out, pc_error *err);
// Gives a bitmap whose shape is set new levels, not cleared. The caller releases it after a failure too.
bool pc_bitmap_allocate(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err);
void pc_bitmap_release(const pc_allocator *allocator, pc_bitmap *bitmap); // {0} is allowed.
size_t pc_bitmap_level_size(const pc_bitmap *bitmap, uint32_t level);     // The bytes of all its layers.
// A level of the first layer, or of any. In a bitmap of blocks, `data` points to blocks.
pc_pixels pc_bitmap_level(const pc_bitmap *bitmap, uint32_t level);
pc_pixels pc_bitmap_layer(const pc_bitmap *bitmap, uint32_t layer, uint32_t level);
void *pc_bitmap_layer_data(const pc_bitmap *bitmap, uint32_t layer, uint32_t level);
// One layer as a borrowed bitmap, which lasts as long as the levels of the other do.
pc_bitmap pc_bitmap_borrow(const pc_bitmap *bitmap, uint32_t layer);

// Turns blocks into pixels, in memory of the bitmap's own. Pixels stay as they are. It may run inside a job.
bool pc_bitmap_expand(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err);
// The same, and copies borrowed pixels, so that they can be written.
bool pc_bitmap_own_pixels(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err);
// Readies a bitmap for pc_texture_from_bitmap(). It keeps the first layer and the levels that it has, builds those
// that are missing, and holds a cut-out's coverage. Blocks stay blocks if they suit `families` and need none of that
// work. It may run inside a job.
bool pc_bitmap_prepare(const pc_allocator *allocator, pc_bitmap *bitmap, uint32_t families, pc_error *err);

// Gives a borrowed bitmap levels of its own. After a failure it is as it was.
bool pc_bitmap_keep(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err);

// These count a picture against the limits of a load, by its header. Call one before decoding.
bool pc_bitmap_admit(pc_reading *reading, pc_bytes encoded, pc_error *err);
bool pc_bitmap_take(pc_reading *reading, const pc_bitmap *header, pc_error *err);
// The recipe that its format, `ignores_alpha` and `cutoff` call for.
pc_mip_recipe pc_bitmap_recipe(const pc_bitmap *bitmap);

// The size that an encoded picture's header gives, without decoding it.
bool pc_bitmap_measure(pc_bytes encoded, uint32_t *width, uint32_t *height, pc_error *err);
// Tells the formats apart by their bytes. The result may hold blocks, and from a pack it is borrowed. A caller that
// knows the bytes to be data sets the format to PC_PIXEL_RGBA8 afterwards. It may run inside a job.
bool pc_bitmap_decode(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err);

// Fills every level below the first, down to 1x1, averaging in linear light. Levels that exist are reused, so
// doing it again for new pixels allocates nothing. It may run inside a job.
bool pc_bitmap_build_mips(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err);

// The same for the levels that are missing only. Both work on the first layer, and drop the others.
bool pc_bitmap_finish_mips(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err);

// Gives a bitmap to the engine as a public image. `*bitmap` is emptied, and released on failure.
bool pc_image_adopt(pc_engine *engine, pc_bitmap *bitmap, pc_image *out, pc_error *err);
// Releases every image that is left, and the pool.
void pc_image_release_all(pc_engine *engine);
