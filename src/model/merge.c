#include "model/merge.h"

#include "image/bitmap.h"
#include "image/pixel.h"
#include "model/reader.h"

#include <stdio.h>
#include <string.h>

static bool decode(const pc_document *document, uint32_t image, pc_bitmap *out, pc_error *err) {
    if (image == PC_NO_INDEX) return true;
    const pc_document_image *source = &document->images.items[image];
    const pc_allocator *allocator = pc_document_allocator(document);
    return (pc_bitmap_decode(allocator, source->encoded, out, err) && pc_bitmap_expand(allocator, out, err))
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

static void fill(pc_merge_kind kind, const pc_bitmap *first, const pc_bitmap *second, pc_bitmap *merged) {
    const uint32_t width = merged->width, height = merged->height;
    pc_rgba8 *out = merged->levels[0];
    bool by_grey = is_opaque(second);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            pc_rgba8 a = pixel_at(first, x, y, width, height), b = pixel_at(second, x, y, width, height);
            *out++ = kind == PC_MERGE_COLOR_OPACITY ? (pc_rgba8){a.r, a.g, a.b, by_grey ? b.g : b.a}
                                                    : (pc_rgba8){255, a.g, b.g, 255};
        }
}

static const char *name_of(const pc_document *document, uint32_t image) {
    return image == PC_NO_INDEX ? "white" : document->images.items[image].name;
}

static bool add_merged(pc_document *document, const char *name, pc_merge_kind kind, const pc_bitmap *first,
                       const pc_bitmap *second, pc_error *err) {
    const pc_allocator *allocator = pc_document_allocator(document);
    pc_bitmap merged = {.width = pc_max_u32(first->width, second->width),
                        .height = pc_max_u32(first->height, second->height),
                        .layer_count = 1};
    if (!pc_bitmap_take(document->reading, &merged, err)
        || !pc_bitmap_create(allocator, merged.width, merged.height, PC_PIXEL_SRGB8, &merged, err))
        return false;
    fill(kind, first, second, &merged);
    bool ok = pc_document_add_bitmap(document, name, &merged, &(uint32_t){0}, err);
    pc_bitmap_release(allocator, &merged);
    return ok;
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
