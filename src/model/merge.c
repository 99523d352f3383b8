#include "model/merge.h"

#include "image/bitmap.h"
#include "image/pixel.h"
#include "model/reader.h"

#include <stdio.h>
#include <string.h>

// A document holds its pictures encoded, and plain TGA is the encoding that costs nothing to make or to read.
enum { TGA_HEADER_SIZE = 18, TGA_TRUE_COLOR = 2, TGA_FROM_TOP_WITH_ALPHA = 0x28 };

static bool decode(const pc_document *document, uint32_t image, pc_bitmap *out, pc_error *err) {
    if (image == PC_NO_INDEX) return true;
    const pc_document_image *source = &document->images.items[image];
    return pc_bitmap_decode(pc_document_allocator(document), source->encoded, out, err)
           || pc_fail_within(err, "%s", source->name);
}

// The nearest to a pixel of a picture of that size.
static pc_rgba8 pixel_at(const pc_bitmap *bitmap, size_t x, size_t y, uint32_t width, uint32_t height) {
    if (bitmap->level_count == 0) return (pc_rgba8){255, 255, 255, 255};
    pc_pixels pixels = pc_bitmap_level(bitmap, 0);
    return pc_pixel_as_saved(&pixels, y * pixels.height / height * pixels.width + x * pixels.width / width);
}

static bool is_opaque(const pc_bitmap *bitmap) {
    pc_pixels pixels = pc_bitmap_level(bitmap, 0);
    for (size_t i = 0; i < (size_t)bitmap->width * bitmap->height; i++)
        if (pc_pixel_as_saved(&pixels, i).a < 255) return false;
    return true;
}

static void write_tga(pc_merge_kind kind, const pc_bitmap *first, const pc_bitmap *second, uint32_t width,
                      uint32_t height, uint8_t *out) {
    const uint8_t header[TGA_HEADER_SIZE] = {
        [2] = TGA_TRUE_COLOR, [12] = width & 0xff, width >> 8, height & 0xff, height >> 8, 32, TGA_FROM_TOP_WITH_ALPHA};
    memcpy(out, header, sizeof header);
    out += sizeof header;
    bool by_grey = is_opaque(second);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            pc_rgba8 a = pixel_at(first, x, y, width, height), b = pixel_at(second, x, y, width, height);
            pc_rgba8 merged = kind == PC_MERGE_COLOR_OPACITY ? (pc_rgba8){a.r, a.g, a.b, by_grey ? b.g : b.a}
                                                             : (pc_rgba8){255, a.g, b.g, 255};
            *out++ = merged.b, *out++ = merged.g, *out++ = merged.r, *out++ = merged.a;
        }
}

static const char *name_of(const pc_document *document, uint32_t image) {
    return image == PC_NO_INDEX ? "white" : document->images.items[image].name;
}

static bool add_merged(pc_document *document, const char *name, pc_merge_kind kind, const pc_bitmap *first,
                       const pc_bitmap *second, pc_error *err) {
    uint32_t width = pc_max_u32(first->width, second->width), height = pc_max_u32(first->height, second->height);
    size_t size = TGA_HEADER_SIZE + sizeof(pc_rgba8) * width * height;
    uint8_t *encoded = pc_arena_allocate(&document->arena, size, 1, err);
    pc_document_image image = {pc_arena_copy_text(&document->arena, name, strlen(name), err), {encoded, size}};
    if (!encoded || !image.name) return false;
    write_tga(kind, first, second, width, height, encoded);
    return pc_array_push(pc_document_allocator(document), &document->images, image, err);
}

bool pc_document_merge_images(pc_document *document, pc_merge_kind kind, uint32_t first, uint32_t second, uint32_t *out,
                              pc_error *err) {
    char name[512];
    snprintf(name, sizeof name, "%s with %s", name_of(document, first), name_of(document, second));
    pc_bitmap a = {0}, b = {0};
    bool ok = decode(document, first, &a, err) && decode(document, second, &b, err)
              && add_merged(document, name, kind, &a, &b, err);
    pc_bitmap_release(pc_document_allocator(document), &a);
    pc_bitmap_release(pc_document_allocator(document), &b);
    if (ok) *out = (uint32_t)document->images.count - 1;
    return ok;
}
