// The public face of bitmaps.
#include "image/codecs.h"
#include "image/pixel.h"

#include <string.h>

bool pc_image_adopt(pc_engine *engine, pc_bitmap *bitmap, pc_image *out, pc_error *err) {
    pc_bitmap *kept = pc_pool_add(&engine->images, &out->slot, &out->generation, err);
    if (!kept) {
        pc_bitmap_release(&engine->context.allocator, bitmap);
        *out = (pc_image){0};
        return false;
    }
    *kept = *bitmap;
    *bitmap = (pc_bitmap){0};
    return true;
}

void pc_image_release_all(pc_engine *engine) {
    for (uint32_t slot = 0; slot < engine->images.slot_count; slot++) {
        pc_bitmap *bitmap = pc_pool_at(&engine->images, slot);
        if (bitmap) pc_bitmap_release(&engine->context.allocator, bitmap);
    }
    pc_pool_release(&engine->images);
}

bool pc_image_create(pc_engine *engine, const pc_pixels *pixels, pc_image *out, pc_error *err) {
    *out = (pc_image){0};
    pc_bitmap bitmap;
    if (!pixels->data) return pc_fail(err, PC_ERROR_ARGUMENT, "image data is NULL");
    if (!pc_bitmap_create(&engine->context.allocator, pixels->width, pixels->height, pixels->format, &bitmap, err))
        return false;
    memcpy(bitmap.levels[0], pixels->data, (size_t)pixels->width * pixels->height * pc_pixel_size(pixels->format));
    return pc_image_adopt(engine, &bitmap, out, err);
}

bool pc_image_describe(pc_engine *engine, pc_image image, pc_image_info *out, pc_error *err) {
    const pc_bitmap *b = pc_pool_find(&engine->images, image.slot, image.generation, err);
    *out = b ? (pc_image_info){b->width, b->height, b->format, b->layer_count, b->level_count, b->is_cube}
             : (pc_image_info){0};
    return b != NULL;
}

bool pc_image_level(pc_engine *engine, pc_image image, uint32_t layer, uint32_t level, pc_pixels *out, pc_error *err) {
    *out = (pc_pixels){0};
    pc_bitmap *bitmap = pc_pool_find(&engine->images, image.slot, image.generation, err);
    if (!bitmap || !pc_check_range(layer, 0, bitmap->layer_count - 1, "image layer", err)
        || !pc_check_range(level, 0, bitmap->level_count - 1, "image level", err)
        || !pc_bitmap_expand(&engine->context.allocator, bitmap, err))
        return false;
    *out = pc_bitmap_layer(bitmap, layer, level);
    return true;
}

bool pc_image_pixels(pc_engine *engine, pc_image image, pc_pixels *out, pc_error *err) {
    return pc_image_level(engine, image, 0, 0, out, err);
}

bool pc_image_save_png(pc_engine *engine, pc_image image, const char *path, pc_error *err) {
    pc_pixels pixels;
    return pc_image_pixels(engine, image, &pixels, err) && pc_png_write(&engine->context.allocator, &pixels, path, err);
}

void pc_image_destroy(pc_engine *engine, pc_image image) {
    pc_bitmap *bitmap = pc_pool_find(&engine->images, image.slot, image.generation, NULL);
    if (!bitmap) return;
    pc_bitmap_release(&engine->context.allocator, bitmap);
    pc_pool_remove(&engine->images, image.slot);
}
