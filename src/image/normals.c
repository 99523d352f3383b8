#include "image/normals.h"

#include "image/pixel.h"

#include <math.h>

static size_t pixel_count(const pc_bitmap *bitmap, uint32_t level) {
    return pc_bitmap_level_size(bitmap, level) / pc_pixel_size(bitmap->format);
}

// A blue of 0 points straight into the surface, so no map with three channels has it throughout.
static bool lacks_blue(const pc_bitmap *bitmap) {
    if (bitmap->blocks) return bitmap->blocks == PC_BLOCKS_BC5 || bitmap->blocks == PC_BLOCKS_EAC_RG;
    const pc_rgba *floats = bitmap->levels[0];
    const pc_rgba8 *bytes = bitmap->levels[0];
    for (size_t i = 0, count = pixel_count(bitmap, 0); i < count; i++)
        if (bitmap->format == PC_PIXEL_FLOAT ? floats[i].b != 0 : bytes[i].b != 0) return false;
    return true;
}

// Each channel holds -1..1 as 0..1.
static float blue_from(float red, float green) {
    const float x = 2 * red - 1, y = 2 * green - 1, z_squared = 1 - x * x - y * y;
    return z_squared > 0 ? 0.5f + 0.5f * sqrtf(z_squared) : 0.5f;
}

bool pc_bitmap_complete_normals(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    if (!lacks_blue(bitmap)) return true;
    if (!pc_bitmap_own_pixels(allocator, bitmap, err)) return false;
    for (uint32_t level = 0; level < bitmap->level_count; level++) {
        pc_rgba *floats = bitmap->levels[level];
        pc_rgba8 *bytes = bitmap->levels[level];
        for (size_t i = 0, count = pixel_count(bitmap, level); i < count; i++)
            if (bitmap->format == PC_PIXEL_FLOAT)
                floats[i].b = blue_from(floats[i].r, floats[i].g);
            else
                bytes[i].b = pc_unit_to_byte(blue_from((float)bytes[i].r / UINT8_MAX, (float)bytes[i].g / UINT8_MAX));
    }
    return true;
}

bool pc_image_complete_normals(pc_engine *engine, pc_image image, pc_error *err) {
    pc_bitmap *bitmap = pc_pool_find(&engine->images, image.slot, image.generation, err);
    return bitmap && pc_bitmap_complete_normals(&engine->context.allocator, bitmap, err);
}
