// Textures made from pixels.
#include "frame/texture.h"

#include "base/scalar.h"

#include <string.h>

bool pc_check_size(const pc_engine *engine, uint32_t width, uint32_t height, const char *what, pc_error *err) {
    uint32_t limit = pc_min_u32(pc_device_capabilities(engine->device)->max_texture_side, PC_MAX_BITMAP_SIDE);
    if (width >= 1 && height >= 1 && width <= limit && height <= limit) return true;
    return pc_fail(err, PC_ERROR_ARGUMENT, "%s is %ux%u; each side must be from 1 to %u", what, width, height, limit);
}

bool pc_check_pixels(const pc_pixels *pixels, const char *what, pc_error *err) {
    if (!pixels->data || !pixels->width || !pixels->height)
        return pc_fail(err, PC_ERROR_ARGUMENT, "%s has no pixels", what);
    return pc_check_range(pixels->format, 0, PC_PIXEL_FLOAT, "pixel format", err);
}

bool pc_check_sampling(pc_sampling sampling, pc_error *err) {
    return pc_check_range(sampling.magnify, 0, PC_FILTER_LINEAR, "sampling magnify", err)
           && pc_check_range(sampling.minify, 0, PC_FILTER_LINEAR, "sampling minify", err)
           && pc_check_range(sampling.mip, 0, PC_MIP_LINEAR, "sampling mip", err)
           && pc_check_range(sampling.wrap_u, 0, PC_WRAP_MIRROR, "sampling wrap_u", err)
           && pc_check_range(sampling.wrap_v, 0, PC_WRAP_MIRROR, "sampling wrap_v", err)
           && pc_check_range(sampling.anisotropy, 1, 16, "sampling anisotropy", err);
}

void pc_bitmap_narrow(pc_bitmap *bitmap) {
    for (uint32_t level = 0; level < bitmap->level_count; level++) {
        pc_pixels pixels = pc_bitmap_level(bitmap, level);
        const float *values = pixels.data;
        uint8_t *halves = bitmap->levels[level];
        for (size_t i = 0; i < (size_t)pixels.width * pixels.height * 4; i++) {
            uint16_t half = isnan(values[i]) ? 0 : pc_float_to_half(pc_clamp(values[i], -PC_HALF_MAX, PC_HALF_MAX));
            memcpy(halves + i * sizeof half, &half, sizeof half);
        }
    }
}

pc_texture_record *pc_texture_find(const pc_engine *engine, pc_texture texture, pc_error *err) {
    return pc_pool_find(&engine->frames->textures, texture.slot, texture.generation, err);
}

static pc_texture_record *add_texture(pc_engine *engine, pc_pixels top, pc_block_format blocks, uint32_t levels,
                                      pc_texture *out, pc_error *err) {
    static const pc_format formats[] = {[PC_PIXEL_SRGB8] = PC_FORMAT_SRGB8_A8,
                                        [PC_PIXEL_RGBA8] = PC_FORMAT_RGBA8,
                                        [PC_PIXEL_FLOAT] = PC_FORMAT_RGBA16F};
    pc_texture_record *record = pc_pool_add(&engine->frames->textures, &out->slot, &out->generation, err);
    if (!record) return NULL;
    *record = (pc_texture_record){.width = top.width, .height = top.height, .format = top.format, .blocks = blocks};
    const pc_device_texture_desc desc = {PC_TEXTURE_2D, formats[top.format], top.width, top.height, 1, levels};
    return pc_device_create_block_texture(engine->device, &desc, blocks, &record->texture, err) ? record : NULL;
}

static bool keep_if(pc_engine *engine, pc_texture *texture, bool ok) {
    if (ok) return true;
    pc_texture_destroy(engine, *texture);
    *texture = (pc_texture){0};
    return false;
}

static bool upload(pc_engine *engine, pc_device_texture *texture, pc_bitmap *bitmap, uint32_t first, pc_error *err) {
    if (bitmap->format == PC_PIXEL_FLOAT && !bitmap->blocks) pc_bitmap_narrow(bitmap);
    for (uint32_t level = first; level < bitmap->level_count; level++) {
        pc_surface surface = {.texture = texture, .level = level - first};
        if (!pc_device_write_texture(engine->device, surface, NULL, bitmap->levels[level], err)) return false;
    }
    return true;
}

// Copies only what must change: blocks that the device cannot sample, and floats that are not ours to narrow.
static bool fit_to_device(pc_engine *engine, pc_bitmap *view, uint32_t first, bool may_spoil, pc_error *err) {
    const pc_pixels top = pc_bitmap_level(view, first);
    const uint32_t families = pc_device_capabilities(engine->device)->block_families;
    bool fits = view->blocks ? pc_blocks_suit(view->blocks, top.width, top.height, families)
                             : view->format != PC_PIXEL_FLOAT || may_spoil;
    return fits || pc_bitmap_own_pixels(&engine->context.allocator, view, err);
}

bool pc_texture_from_bitmap(pc_engine *engine, pc_bitmap *bitmap, pc_texture *out, pc_error *err) {
    *out = (pc_texture){0};
    uint32_t limit = pc_device_capabilities(engine->device)->max_texture_side, first = 0;
    while (pc_max_u32(bitmap->width, bitmap->height) >> first > limit && first + 1 < bitmap->level_count) first++;
    pc_bitmap view = pc_bitmap_borrow(bitmap, 0);
    if (!fit_to_device(engine, &view, first, !bitmap->borrowed, err)) return false;
    pc_texture_record *record =
        add_texture(engine, pc_bitmap_level(&view, first), view.blocks, view.level_count - first, out, err);
    bool ok = keep_if(engine, out, record && upload(engine, record->texture, &view, first, err));
    pc_bitmap_release(&engine->context.allocator, &view);
    return ok;
}

static bool is_opaque(const pc_pixels *pixels) {
    size_t count = (size_t)pixels->width * pixels->height;
    for (size_t alpha = 3; alpha < 4 * count; alpha += 4)
        if (pixels->format == PC_PIXEL_FLOAT ? ((const float *)pixels->data)[alpha] != 1
                                             : ((const uint8_t *)pixels->data)[alpha] != UINT8_MAX)
            return false;
    return true;
}

static bool fill(pc_engine *engine, pc_texture_record *record, const pc_pixels *pixels, pc_error *err) {
    record->version++;
    record->opaque = is_opaque(pixels);
    const pc_allocator *allocator = &engine->context.allocator;
    bool has_mips = pc_device_describe_texture(record->texture)->levels > 1,
         is_float = pixels->format == PC_PIXEL_FLOAT;
    if (!has_mips && !is_float)
        return pc_device_write_texture(engine->device, (pc_surface){.texture = record->texture}, NULL, pixels->data,
                                       err);

    pc_bitmap *staging = &record->staging;
    if (!staging->level_count
        && !pc_bitmap_create(allocator, pixels->width, pixels->height, pixels->format, staging, err))
        return false;
    memcpy(staging->levels[0], pixels->data,
           (size_t)pixels->width * pixels->height * 4 * (is_float ? sizeof(float) : 1));
    staging->cutoff = record->cutoff;
    bool ok = (!has_mips || pc_bitmap_build_mips(allocator, staging, err))
              && upload(engine, record->texture, staging, 0, err);
    if (!record->dynamic) {
        pc_bitmap_release(allocator, staging);
        *staging = (pc_bitmap){0};
    }
    return ok;
}

pc_texture_desc pc_texture_defaults(void) { return (pc_texture_desc){.stamp = PC_STAMP, .mips = true}; }

static bool create_from_pixels(pc_engine *engine, const pc_texture_desc *desc, const pc_pixels *pixels, pc_texture *out,
                               pc_error *err) {
    if (!pc_check_pixels(pixels, "texture", err)
        || !pc_check_size(engine, pixels->width, pixels->height, "texture", err))
        return false;
    uint32_t levels = 1;
    while (desc->mips && pc_max_u32(pixels->width, pixels->height) >> levels) levels++;
    pc_texture_record *record = add_texture(engine, *pixels, PC_BLOCKS_NONE, levels, out, err);
    if (record) record->dynamic = desc->dynamic, record->cutoff = desc->cutoff;
    return keep_if(engine, out, record && fill(engine, record, pixels, err));
}

// The caller releases `layer`, which may have come to own a copy.
static bool create_from_layer(pc_engine *engine, const pc_texture_desc *desc, pc_bitmap *layer, pc_texture *out,
                              pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    if (desc->linear && layer->format == PC_PIXEL_SRGB8) layer->format = PC_PIXEL_RGBA8;
    if (!desc->mips || desc->dynamic) layer->level_count = 1;
    if (desc->dynamic && !pc_bitmap_expand(allocator, layer, err)) return false;
    pc_pixels top = pc_bitmap_level(layer, 0);
    if (!layer->blocks && layer->level_count == 1) return create_from_pixels(engine, desc, &top, out, err);

    layer->cutoff = desc->cutoff;
    const uint32_t families = pc_device_capabilities(engine->device)->block_families;
    if (desc->mips && !pc_bitmap_prepare(allocator, layer, families, err)) return false;
    top = pc_bitmap_level(layer, 0);
    const bool opaque = !layer->blocks && is_opaque(&top);
    pc_texture_record *record =
        pc_texture_from_bitmap(engine, layer, out, err) ? pc_texture_find(engine, *out, err) : NULL;
    if (record) record->opaque = opaque, record->cutoff = desc->cutoff;
    return record != NULL;
}

bool pc_texture_create(pc_engine *engine, const pc_texture_desc *desc, pc_texture *out, pc_error *err) {
    *out = (pc_texture){0};
    if (!pc_check_stamp(desc->stamp, "texture", err) || !pc_check_range(desc->cutoff, 0, 1, "texture cutoff", err))
        return false;
    if (!desc->image.generation) return create_from_pixels(engine, desc, &desc->pixels, out, err);
    if (desc->pixels.data) return pc_fail(err, PC_ERROR_ARGUMENT, "texture has both pixels and an image; give one");
    const pc_bitmap *image = pc_pool_find(&engine->images, desc->image.slot, desc->image.generation, err);
    if (!image || !pc_check_range(desc->layer, 0, image->layer_count - 1, "image layer", err)) return false;
    pc_bitmap layer = pc_bitmap_borrow(image, desc->layer);
    bool ok = create_from_layer(engine, desc, &layer, out, err);
    pc_bitmap_release(&engine->context.allocator, &layer);
    return ok;
}

bool pc_texture_from_pattern(pc_engine *engine, const pc_pattern *pattern, pc_texture *out, pc_error *err) {
    *out = (pc_texture){0};
    pc_image image = {0};
    pc_texture_desc desc = pc_texture_defaults();
    bool ok = pc_image_from_pattern(engine, pattern, &image, err) && pc_image_pixels(engine, image, &desc.pixels, err)
              && pc_texture_create(engine, &desc, out, err);
    pc_image_destroy(engine, image);
    return ok;
}

bool pc_texture_update(pc_engine *engine, pc_texture texture, const pc_pixels *pixels, pc_error *err) {
    pc_texture_record *record = pc_texture_find(engine, texture, err);
    if (!record || !pc_check_pixels(pixels, "texture update", err)) return false;
    if (record->texels != PC_TEXELS_STRAIGHT)
        return pc_fail(err, PC_ERROR_ARGUMENT, "texture %u is a target, which only passes can change", texture.slot);
    if (record->blocks)
        return pc_fail(err, PC_ERROR_ARGUMENT, "texture %u holds compressed blocks; make it dynamic to update it",
                       texture.slot);
    if (pixels->width != record->width || pixels->height != record->height)
        return pc_fail(err, PC_ERROR_ARGUMENT, "texture %u is %ux%u, but the new pixels are %ux%u", texture.slot,
                       record->width, record->height, pixels->width, pixels->height);
    if (pixels->format != record->format)
        return pc_fail(err, PC_ERROR_ARGUMENT, "the new pixels of texture %u are in another format", texture.slot);
    return fill(engine, record, pixels, err);
}

static void release_record(pc_engine *engine, pc_texture_record *record) {
    if (record->texture) pc_graph_forget(&engine->frames->graph, record->texture);
    pc_device_destroy_texture(engine->device, record->texture);
    pc_bitmap_release(&engine->context.allocator, &record->staging);
}

void pc_texture_destroy(pc_engine *engine, pc_texture texture) {
    pc_texture_record *record = pc_texture_find(engine, texture, NULL);
    if (!record) return;
    release_record(engine, record);
    pc_pool_remove(&engine->frames->textures, texture.slot);
}

void pc_texture_release_all(pc_engine *engine) {
    pc_pool *pool = &engine->frames->textures;
    for (uint32_t slot = 0; slot < pool->slot_count; slot++)
        if (pc_pool_at(pool, slot)) release_record(engine, pc_pool_at(pool, slot));
    pc_pool_release(pool);
}
