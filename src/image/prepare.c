// From what a file stores to what a device takes.
#include "image/bitmap.h"
#include "image/block/decoders.h"

#include <string.h>

// Gives the bitmap levels of its own, which hold pixels.
static bool rewrite(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    pc_bitmap made = *bitmap;
    made.blocks = PC_BLOCKS_NONE;
    bool ok = pc_bitmap_allocate(allocator, &made, err);
    for (uint32_t level = 0; ok && level < made.level_count; level++) {
        const pc_pixels from = pc_bitmap_level(bitmap, level);
        if (bitmap->blocks)
            ok = pc_blocks_decode(bitmap->blocks, &from, made.layer_count, made.levels[level], err);
        else
            memcpy(made.levels[level], from.data, pc_bitmap_level_size(&made, level));
    }
    pc_bitmap_release(allocator, ok ? bitmap : &made);
    if (ok) *bitmap = made;
    return ok;
}

bool pc_bitmap_expand(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    return !bitmap->blocks || rewrite(allocator, bitmap, err);
}

bool pc_bitmap_own_pixels(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    return (!bitmap->blocks && !bitmap->borrowed) || rewrite(allocator, bitmap, err);
}

// Many tools stop a chain of blocks at one block, and that is small enough.
static bool has_enough_levels(const pc_bitmap *bitmap) {
    const pc_pixels last = pc_bitmap_level(bitmap, bitmap->level_count - 1);
    if (!bitmap->blocks) return last.width == 1 && last.height == 1;
    const pc_block_info *block = pc_block_describe(bitmap->blocks);
    return last.width <= block->width && last.height <= block->height;
}

pc_mip_recipe pc_bitmap_recipe(const pc_bitmap *bitmap) {
    return (pc_mip_recipe){true, bitmap->format == PC_PIXEL_SRGB8, bitmap->ignores_alpha, bitmap->cutoff};
}

static bool are_alike(pc_mip_recipe a, pc_mip_recipe b) {
    return a.is_color == b.is_color && a.ignores_alpha == b.ignores_alpha && a.cutoff == b.cutoff;
}

bool pc_bitmap_prepare(const pc_allocator *allocator, pc_bitmap *bitmap, uint32_t families, pc_error *err) {
    bitmap->layer_count = 1;
    bitmap->is_cube = false;
    if (bitmap->made_by.is_known && !are_alike(bitmap->made_by, pc_bitmap_recipe(bitmap)))
        return pc_bitmap_own_pixels(allocator, bitmap, err) && pc_bitmap_build_mips(allocator, bitmap, err);
    if ((bitmap->cutoff > 0 && !bitmap->made_by.is_known) || !has_enough_levels(bitmap))
        return pc_bitmap_finish_mips(allocator, bitmap, err);
    return (bitmap->blocks && pc_blocks_suit(bitmap->blocks, bitmap->width, bitmap->height, families))
           || pc_bitmap_expand(allocator, bitmap, err);
}
