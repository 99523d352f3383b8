// Textures that passes draw into.
#include "frame/texture.h"

#include "base/scalar.h"

#include <stdio.h>
#include <string.h>

static pc_target_shape shape_of(const pc_texture_record *record) {
    return (pc_target_shape){record->width, record->height,
                             record->format == PC_PIXEL_FLOAT ? PC_FORMAT_RGBA16F : PC_FORMAT_RGBA8};
}

static pc_texture_record *add_target(pc_engine *engine, uint32_t width, uint32_t height, pc_pixel_format format,
                                     pc_texture *out, pc_error *err) {
    bool is_float = format == PC_PIXEL_FLOAT, ok = pc_check_size(engine, width, height, "target", err);
    if (ok && !is_float && format != PC_PIXEL_SRGB8)
        ok = pc_fail(err, PC_ERROR_ARGUMENT, "a target's format must be PC_PIXEL_SRGB8 or PC_PIXEL_FLOAT");
    if (ok && is_float && !pc_device_capabilities(engine->device)->half_targets)
        ok = pc_fail(err, PC_ERROR_UNSUPPORTED, "this device cannot draw into a PC_PIXEL_FLOAT target");
    pc_texture_record *record = ok ? pc_pool_add(&engine->frames->textures, &out->slot, &out->generation, err) : NULL;
    if (!record) return NULL;
    *record = (pc_texture_record){.width = width, .height = height, .format = format};
    record->texels = is_float ? PC_TEXELS_PREMULTIPLIED : PC_TEXELS_ENCODED;
    return record;
}

static bool create_cleared(pc_device *device, pc_target_shape shape, pc_device_texture **out, pc_error *err) {
    const pc_device_texture_desc desc = {PC_TEXTURE_2D, shape.format, shape.width, shape.height, 1, 1};
    if (!pc_device_create_texture(device, &desc, out, err)) return false;
    const pc_color_target color = {.surface = {.texture = *out}, .load = PC_LOAD_CLEAR};
    pc_device_begin_pass(device, &(pc_device_pass){.name = "new target", .color_count = 1, .colors = {color}});
    bool ok = pc_device_end_pass(device, err);
    pc_device_submit(device); // Frees the device from this thread.
    return ok;
}

bool pc_texture_create_target(pc_engine *engine, uint32_t width, uint32_t height, pc_pixel_format format,
                              pc_texture *out, pc_error *err) {
    pc_texture target = *out = (pc_texture){0};
    pc_texture_record *record = add_target(engine, width, height, format, &target, err);
    if (!record || !create_cleared(engine->device, shape_of(record), &record->texture, err)) {
        pc_texture_destroy(engine, target);
        return false;
    }
    *out = target;
    return true;
}

bool pc_frame_add_target(pc_engine *engine, const char *name, uint32_t width, uint32_t height, pc_pixel_format format,
                         pc_texture *out, pc_error *err) {
    pc_frames *frames = engine->frames;
    pc_texture target = *out = (pc_texture){0};
    if (!pc_frame_check_open(engine, err)) return false;
    pc_texture_record *record = add_target(engine, width, height, format, &target, err);
    bool ok = record
              && pc_graph_add_target(&frames->graph, name ? name : "target", shape_of(record), &record->resource, err)
              && pc_array_push(&engine->context.allocator, &frames->transient, target, err);
    if (ok)
        *out = target;
    else
        pc_texture_destroy(engine, target);
    return pc_frame_continue_if(engine, ok, err);
}

pc_texture_record *pc_texture_for_reading(pc_engine *engine, pc_texture texture, pc_resource *out, pc_error *err) {
    pc_texture_record *record = pc_texture_find(engine, texture, err);
    if (!record) return NULL;
    *out = record->resource;
    if (!record->texture) return record;
    char name[32];
    snprintf(name, sizeof name, "texture %u", texture.slot);
    return pc_graph_import(&engine->frames->graph, name, record->texture, out, err) ? record : NULL;
}

pc_texture_record *pc_texture_for_drawing(pc_engine *engine, pc_texture texture, pc_resource *out, pc_error *err) {
    pc_texture_record *record = pc_texture_for_reading(engine, texture, out, err);
    if (record) record->drawn_in = engine->frames->count;
    if (!record || record->texels != PC_TEXELS_STRAIGHT) return record;
    pc_error_set(err, PC_ERROR_ARGUMENT, "texture %u is not a target", texture.slot);
    return NULL;
}

static void straighten_bytes(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        uint32_t alpha = pixel[3];
        if (alpha == 0 || alpha == 255) continue;
        for (int c = 0; c < 3; c++) pixel[c] = (uint8_t)pc_min_u32((pixel[c] * 255u + alpha / 2) / alpha, 255);
    }
}

// The halves fill the first half of `data`, so widening them from the last to the first overwrites none too early.
static void widen_and_straighten(uint8_t *data, size_t count) {
    for (size_t i = count; i-- > 0;) {
        uint16_t halves[4];
        memcpy(halves, data + i * sizeof halves, sizeof halves);
        float pixel[4] = {[3] = pc_half_to_float(halves[3])};
        for (int c = 0; c < 3; c++) pixel[c] = pc_half_to_float(halves[c]) / (pixel[3] > 0 ? pixel[3] : 1);
        memcpy(data + i * sizeof pixel, pixel, sizeof pixel);
    }
}

bool pc_texture_read(pc_engine *engine, pc_texture target, void *data, size_t size, pc_error *err) {
    const pc_texture_record *record = pc_texture_find(engine, target, err);
    if (!record) return false;
    if (record->texels == PC_TEXELS_STRAIGHT || !record->texture)
        return pc_fail(err, PC_ERROR_ARGUMENT, "texture %u is not a lasting target, so it cannot be read", target.slot);
    bool is_float = record->format == PC_PIXEL_FLOAT;
    size_t count = (size_t)record->width * record->height, needed = count * 4 * (is_float ? sizeof(float) : 1);
    if (!data || size != needed)
        return pc_fail(err, PC_ERROR_ARGUMENT, "texture %u has %zu bytes, but there is room for %zu", target.slot,
                       needed, data ? size : 0);
    if (!pc_frames_read(engine, record->texture, data, is_float ? size / 2 : size, err)) return false;
    (is_float ? widen_and_straighten : straighten_bytes)(data, count);
    return true;
}

bool pc_target_to_image(pc_engine *engine, pc_texture target, pc_image *out, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    const pc_texture_record *record = pc_texture_find(engine, target, err);
    pc_bitmap bitmap = {0};
    bool ok =
        record && pc_bitmap_create(allocator, record->width, record->height, PC_PIXEL_SRGB8, &bitmap, err)
        && pc_frames_read(engine, record->texture, bitmap.levels[0], (size_t)record->width * record->height * 4, err)
        && pc_image_adopt(engine, &bitmap, out, err);
    pc_bitmap_release(allocator, &bitmap);
    return ok;
}
