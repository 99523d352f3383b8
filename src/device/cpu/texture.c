#include "device/cpu/texture.h"

#include <string.h>

static pc_storage storage_for(pc_format format) {
    switch (format) {
    case PC_FORMAT_R8:
    case PC_FORMAT_RG8:
    case PC_FORMAT_RGBA8: return PC_STORE_BYTES;
    case PC_FORMAT_SRGB8_A8: return PC_STORE_SHORTS;
    case PC_FORMAT_R16F:
    case PC_FORMAT_RG16F:
    case PC_FORMAT_RGBA16F: return PC_STORE_HALVES;
    case PC_FORMAT_RGBA32F:
    case PC_FORMAT_RGBA32UI: return PC_STORE_WORDS;
    default: return PC_STORE_WORD;
    }
}

static size_t layer_texels(const pc_device_texture_desc *desc, uint32_t level) {
    return (size_t)PC_PITCH((int32_t)pc_level_side(desc->width, level)) * (pc_level_side(desc->height, level) + 2);
}

// Places the levels one after another, and returns the texels that they need in all.
static size_t lay_out_levels(pc_cpu_texture *texture) {
    size_t corner = PC_ROW_STEP - 1; // So that column 0, after the border, is what lands on a cache line.
    for (uint32_t level = 0; level < texture->desc.levels; level++) {
        texture->level_corners[level] = (int32_t)corner;
        corner += layer_texels(&texture->desc, level) * texture->desc.layers;
    }
    return corner + 1;
}

static bool allocate_planes(const pc_allocator *allocator, pc_cpu_texture *texture, pc_error *err) {
    const pc_device_texture_desc *desc = &texture->desc;
    size_t count = lay_out_levels(texture);
    if (count > INT32_MAX) // Samplers work out indices in 32-bit lanes.
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "a texture of %ux%u with %u layers has more than 2^31 texels",
                       desc->width, desc->height, desc->layers);
    texture->texel_count = (int32_t)count;
    texture->defined = pc_allocate_zeroed(allocator, (size_t)desc->levels * desc->layers, sizeof(bool), err);
    if (texture->defined) texture->texels = pc_allocate(allocator, count, pc_storage_size(texture->storage), err);
    if (!texture->texels || desc->format != PC_FORMAT_DEPTH_STENCIL) return texture->texels;
    texture->stencil = pc_allocate(allocator, count, 1, err);
    return texture->stencil;
}

pc_cpu_texture *pc_cpu_texture_create(const pc_allocator *allocator, const pc_device_texture_desc *desc,
                                      pc_error *err) {
    pc_cpu_texture *texture = pc_allocate(allocator, 1, sizeof *texture, err);
    if (!texture) return NULL;
    const pc_format_info *format = pc_format_describe(desc->format);
    *texture = (pc_cpu_texture){.desc = *desc,
                                .storage = storage_for(desc->format),
                                .channels = format->channels,
                                .integer = format->scalar != PC_SCALAR_FLOAT};
    if (allocate_planes(allocator, texture, err)) return texture;
    pc_cpu_texture_destroy(allocator, texture);
    return NULL;
}

void pc_cpu_texture_destroy(const pc_allocator *allocator, pc_cpu_texture *texture) {
    pc_release(allocator, texture->stencil);
    pc_release(allocator, texture->texels);
    pc_release(allocator, texture->defined);
    pc_release(allocator, texture);
}

pc_cpu_surface pc_cpu_texture_surface(const pc_cpu_texture *texture, uint32_t layer, uint32_t level) {
    pc_cpu_surface surface = {.texture = texture,
                              .width = (int32_t)pc_level_side(texture->desc.width, level),
                              .height = (int32_t)pc_level_side(texture->desc.height, level),
                              .texel_size = pc_storage_size(texture->storage)};
    surface.pitch = PC_PITCH(surface.width);
    size_t first = texture->level_corners[level] + layer * layer_texels(&texture->desc, level) + surface.pitch + 1;
    surface.texels = texture->texels + first * surface.texel_size;
    surface.stencil = texture->stencil ? texture->stencil + first : NULL;
    return surface;
}

// Returns whether the surface was defined already.
static bool mark_defined(pc_cpu_texture *texture, uint32_t layer, uint32_t level) {
    bool *defined = &texture->defined[level * texture->desc.layers + layer], was_defined = *defined;
    *defined = true;
    return was_defined;
}

pc_cpu_surface pc_cpu_texture_open_to_read(pc_cpu_texture *texture, uint32_t layer, uint32_t level) {
    pc_cpu_surface surface = pc_cpu_texture_surface(texture, layer, level);
    if (mark_defined(texture, layer, level)) return surface;
    size_t count = (size_t)surface.pitch * surface.height;
    memset(surface.texels, 0, count * surface.texel_size);
    if (surface.stencil) memset(surface.stencil, 0, count);
    texture->stale_borders |= 1u << level;
    return surface;
}

pc_cpu_surface pc_cpu_texture_open_to_write(pc_cpu_texture *texture, uint32_t layer, uint32_t level, bool whole) {
    if (whole) mark_defined(texture, layer, level);
    texture->stale_borders |= 1u << level;
    return pc_cpu_texture_open_to_read(texture, layer, level);
}

void pc_cpu_texture_open_to_sample(pc_cpu_texture *texture, bool needs_borders) {
    for (uint32_t level = 0; !texture->all_defined && level < texture->desc.levels; level++)
        for (uint32_t layer = 0; layer < texture->desc.layers; layer++)
            pc_cpu_texture_open_to_read(texture, layer, level);
    texture->all_defined = true;
    for (; needs_borders && texture->stale_borders; texture->stale_borders &= texture->stale_borders - 1)
        pc_cpu_texture_fill_borders(texture, (uint32_t)__builtin_ctz(texture->stale_borders));
}
