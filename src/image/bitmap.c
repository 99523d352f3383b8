#include "image/bitmap.h"

#include "image/pixel.h"

#include <string.h>

bool pc_bitmap_create(const pc_allocator *allocator, uint32_t width, uint32_t height, pc_pixel_format format,
                      pc_bitmap *out, pc_error *err) {
    *out = (pc_bitmap){0};
    if (!pc_check_range(width, 1, PC_MAX_BITMAP_SIDE, "image width", err)
        || !pc_check_range(height, 1, PC_MAX_BITMAP_SIDE, "image height", err)
        || !pc_check_range(format, PC_PIXEL_SRGB8, PC_PIXEL_FLOAT, "pixel format", err))
        return false;
    void *pixels = pc_allocate(allocator, (size_t)width * height, pc_pixel_size(format), err);
    if (!pixels) return false;
    *out = (pc_bitmap){
        .width = width, .height = height, .format = format, .layer_count = 1, .level_count = 1, .levels = {pixels}};
    return true;
}

bool pc_bitmap_allocate(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    bitmap->borrowed = false;
    memset(bitmap->levels, 0, sizeof bitmap->levels);
    for (uint32_t level = 0; level < bitmap->level_count; level++) {
        bitmap->levels[level] = pc_allocate(allocator, pc_bitmap_level_size(bitmap, level), 1, err);
        if (!bitmap->levels[level]) return false;
    }
    return true;
}

bool pc_bitmap_keep(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    if (!bitmap->borrowed) return true;
    pc_bitmap kept = *bitmap;
    if (!pc_bitmap_allocate(allocator, &kept, err)) {
        pc_bitmap_release(allocator, &kept);
        return false;
    }
    for (uint32_t level = 0; level < kept.level_count; level++)
        memcpy(kept.levels[level], bitmap->levels[level], pc_bitmap_level_size(bitmap, level));
    *bitmap = kept;
    return true;
}

void pc_bitmap_release(const pc_allocator *allocator, pc_bitmap *bitmap) {
    for (uint32_t level = 0; !bitmap->borrowed && level < bitmap->level_count; level++)
        pc_release(allocator, bitmap->levels[level]);
    *bitmap = (pc_bitmap){0};
}

static size_t layer_size(const pc_bitmap *bitmap, uint32_t level) {
    uint32_t width = pc_max_u32(bitmap->width >> level, 1), height = pc_max_u32(bitmap->height >> level, 1);
    if (bitmap->blocks) return pc_blocks_size(bitmap->blocks, width, height);
    return (size_t)width * height * pc_pixel_size(bitmap->format);
}

size_t pc_bitmap_level_size(const pc_bitmap *bitmap, uint32_t level) {
    return layer_size(bitmap, level) * pc_max_u32(bitmap->layer_count, 1);
}

pc_pixels pc_bitmap_level(const pc_bitmap *bitmap, uint32_t level) {
    return (pc_pixels){pc_max_u32(bitmap->width >> level, 1), pc_max_u32(bitmap->height >> level, 1), bitmap->format,
                       bitmap->levels[level]};
}

void *pc_bitmap_layer_data(const pc_bitmap *bitmap, uint32_t layer, uint32_t level) {
    return (uint8_t *)bitmap->levels[level] + layer * layer_size(bitmap, level);
}

pc_bitmap pc_bitmap_borrow(const pc_bitmap *bitmap, uint32_t layer) {
    pc_bitmap view = *bitmap;
    view.layer_count = 1;
    view.is_cube = false;
    view.borrowed = true;
    for (uint32_t level = 0; level < view.level_count; level++)
        view.levels[level] = pc_bitmap_layer_data(bitmap, layer, level);
    return view;
}

pc_pixels pc_bitmap_layer(const pc_bitmap *bitmap, uint32_t layer, uint32_t level) {
    pc_pixels pixels = pc_bitmap_level(bitmap, level);
    pixels.data = pc_bitmap_layer_data(bitmap, layer, level);
    return pixels;
}
