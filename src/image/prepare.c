// From what a file stores to what a device takes.
#include "image/bitmap.h"

bool pc_bitmap_expand(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    (void)allocator;
    return !bitmap->blocks
           || pc_fail(err, PC_ERROR_UNSUPPORTED, "%s blocks cannot be decoded",
                      pc_block_describe(bitmap->blocks)->name);
}

bool pc_bitmap_prepare(const pc_allocator *allocator, pc_bitmap *bitmap, uint32_t families, pc_error *err) {
    (void)families;
    return pc_bitmap_expand(allocator, bitmap, err) && pc_bitmap_build_mips(allocator, bitmap, err);
}
