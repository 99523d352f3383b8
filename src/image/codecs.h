// The readers behind pc_bitmap_decode(), and the writer of PNG.
#pragma once

#include "image/bitmap.h"

// Each reader sets all but the levels' memory in `*out`, which starts as {0}. Given an allocator it reads the levels
// too; given NULL it stops after the header. The caller releases `*out` after a failure.
typedef bool pc_bitmap_reader(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err);
pc_bitmap_reader pc_png_read, pc_jpeg_read, pc_webp_read, pc_ktx2_read, pc_radiance_read, pc_tga_read;

// TGA has no signature, so this judges whether the header's fields make sense together.
bool pc_tga_is_likely(pc_bytes encoded);

// For a reader that has found the size: checks it, and allocates the pixels unless `allocator` is NULL.
bool pc_bitmap_begin(const pc_allocator *allocator, uint32_t width, uint32_t height, pc_pixel_format format,
                     pc_bitmap *out, pc_error *err);

// Writes 8-bit RGBA.
bool pc_png_write(const pc_allocator *allocator, const pc_pixels *pixels, const char *path, pc_error *err);
