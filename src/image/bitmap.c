#include "image/bitmap.h"

#include "image/codecs.h"
#include "image/pixel.h"

#include <string.h>

bool pc_bitmap_begin(const pc_allocator *allocator, uint32_t width, uint32_t height, pc_pixel_format format,
                     pc_bitmap *out, pc_error *err) {
    if (width == 0 || height == 0) return pc_fail(err, PC_ERROR_FORMAT, "the picture is %ux%u pixels", width, height);
    if (width > PC_MAX_BITMAP_SIDE || height > PC_MAX_BITMAP_SIDE)
        return pc_fail(err, PC_ERROR_LIMIT, "the picture is %ux%u pixels, and the limit on picture_side is at most %d",
                       width, height, PC_MAX_BITMAP_SIDE);
    if (allocator) return pc_bitmap_create(allocator, width, height, format, out, err);
    *out = (pc_bitmap){.width = width, .height = height, .format = format, .layer_count = 1, .level_count = 1};
    return true;
}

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

static bool has_text_at(pc_bytes bytes, size_t offset, const char *text) {
    return bytes.size >= offset + strlen(text) && memcmp(bytes.data + offset, text, strlen(text)) == 0;
}

// Names and media types are often wrong, so only the bytes count.
bool pc_codec_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    static const struct {
        size_t offset;
        const char *signature, *name;
        pc_bitmap_reader *read;
    } formats[] = {
        {0, "\x89PNG", "PNG", pc_png_read},
        {0, "\xff\xd8", "JPEG", pc_jpeg_read},
        {0, "#?", "Radiance HDR", pc_radiance_read},
        {0, "\xabKTX", "KTX", pc_ktx2_read},
        {8, "WEBP", "WebP", pc_webp_read},
        {0, "DDS ", "DDS", NULL},
        {0, "v/1\x01", "OpenEXR", NULL},
        {0, "GIF8", "GIF", NULL},
        {0, "BM", "BMP", NULL},
    };
    const char *known = "the formats are PNG, JPEG, WebP, KTX2, TGA and Radiance HDR";
    for (size_t i = 0; i < PC_COUNT_OF(formats); i++) {
        if (!has_text_at(encoded, formats[i].offset, formats[i].signature)) continue;
        if (formats[i].read) return formats[i].read(allocator, encoded, out, err);
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is a %s picture; %s", formats[i].name, known);
    }
    if (pc_tga_is_likely(encoded)) return pc_tga_read(allocator, encoded, out, err);
    if (encoded.size == 0) return pc_fail(err, PC_ERROR_FORMAT, "the picture is empty");
    return pc_fail(err, PC_ERROR_FORMAT, "it does not start as a picture does; %s", known);
}
