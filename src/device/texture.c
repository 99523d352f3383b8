#include "device/front.h"

#include <string.h>

static pc_rect whole_level(const pc_device_texture_desc *desc, uint32_t level) {
    return (pc_rect){0, 0, (int32_t)pc_level_side(desc->width, level), (int32_t)pc_level_side(desc->height, level)};
}

static uint32_t full_chain_length(const pc_device_texture_desc *desc) {
    uint32_t levels = 0;
    for (uint32_t side = pc_max_u32(desc->width, desc->height); side; side >>= 1) levels++;
    return levels;
}

static bool check_desc(const pc_device_caps *caps, const pc_device_texture_desc *desc, pc_error *err) {
    if (!pc_check_range(desc->kind, 0, PC_TEXTURE_CUBE, "texture kind", err)
        || !pc_check_range(desc->format, 0, PC_FORMAT_COUNT - 1, "texture format", err))
        return false;
    if (!desc->width || !desc->height || !desc->layers)
        return pc_fail(err, PC_ERROR_ARGUMENT, "a texture of %ux%u with %u layers is empty", desc->width, desc->height,
                       desc->layers);
    if (desc->width > caps->max_texture_side || desc->height > caps->max_texture_side)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "a texture of %ux%u is too large; %s allows %u a side", desc->width,
                       desc->height, caps->name, caps->max_texture_side);
    if (desc->kind == PC_TEXTURE_2D && desc->layers != 1)
        return pc_fail(err, PC_ERROR_ARGUMENT, "a 2D texture has 1 layer, not %u", desc->layers);
    if (desc->kind == PC_TEXTURE_CUBE && (desc->layers != PC_CUBE_FACES || desc->width != desc->height))
        return pc_fail(err, PC_ERROR_ARGUMENT, "a cube has 6 square faces, not %u of %ux%u", desc->layers, desc->width,
                       desc->height);
    if (desc->layers > caps->max_array_layers)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "%u layers are too many; %s allows %u", desc->layers, caps->name,
                       caps->max_array_layers);
    return pc_check_range(desc->levels, 1, full_chain_length(desc), "texture level count", err);
}

static bool check_blocks(const pc_device_caps *caps, const pc_device_texture_desc *desc, pc_block_format blocks,
                         pc_error *err) {
    if (!blocks) return true;
    if (!pc_check_range(blocks, 0, PC_BLOCK_FORMAT_COUNT - 1, "block format", err)) return false;
    const pc_block_info *info = pc_block_describe(blocks);
    pc_format plain = info->content == PC_HOLDS_LIGHT ? PC_FORMAT_RGBA16F : PC_FORMAT_RGBA8;
    bool readable = desc->format == plain || (desc->format == PC_FORMAT_SRGB8_A8 && info->content == PC_HOLDS_COLOR);
    if (desc->kind != PC_TEXTURE_2D) return pc_fail(err, PC_ERROR_ARGUMENT, "a texture of blocks must be 2D");
    if (!readable)
        return pc_fail(err, PC_ERROR_ARGUMENT, "%s blocks cannot be read as %s", info->name,
                       pc_format_describe(desc->format)->name);
    return pc_blocks_suit(blocks, desc->width, desc->height, caps->block_families)
           || pc_fail(err, PC_ERROR_UNSUPPORTED, "%s cannot sample %ux%u texels of %s", caps->name, desc->width,
                      desc->height, info->name);
}

bool pc_surface_check(pc_surface surface, const pc_rect *rect, pc_rect *area, pc_error *err) {
    const pc_texture_record *record = (const pc_texture_record *)surface.texture;
    if (!record || !record->built) return pc_fail(err, PC_ERROR_ARGUMENT, "the texture is missing");
    const pc_device_texture_desc *desc = &surface.texture->desc;
    if (!pc_check_range(surface.layer, 0, desc->layers - 1, "texture layer", err)
        || !pc_check_range(surface.level, 0, desc->levels - 1, "texture level", err))
        return false;
    pc_rect whole = whole_level(desc, surface.level), part = rect ? *rect : whole;
    if (part.x < 0 || part.y < 0 || part.width < 1 || part.height < 1 || part.width > whole.width - part.x
        || part.height > whole.height - part.y)
        return pc_fail(err, PC_ERROR_ARGUMENT, "a rectangle of %dx%d at %d,%d is empty or outside a surface of %dx%d",
                       part.width, part.height, part.x, part.y, whole.width, whole.height);
    *area = part;
    return true;
}

bool pc_surface_check_attachable(const pc_device *device, pc_surface surface, pc_error *err) {
    const pc_device_caps *caps = &device->caps;
    pc_format format = surface.texture->desc.format;
    pc_float_width width = pc_format_float_width(format);
    if (surface.texture->blocks) return pc_fail(err, PC_ERROR_ARGUMENT, "blocks cannot be drawn into or read back");
    if ((width == PC_FLOAT_16 && !caps->half_targets) || (width == PC_FLOAT_32 && !caps->float_targets))
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "%s cannot draw into or read back %s", caps->name,
                       pc_format_describe(format)->name);
    if (surface.level && !caps->mip_targets)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "%s cannot draw into or read back level %u", caps->name,
                       surface.level);
    return true;
}

static bool is_filterable(const pc_device_caps *caps, pc_format format) {
    const pc_format_info *info = pc_format_describe(format);
    if (info->depth || info->scalar != PC_SCALAR_FLOAT) return false;
    return pc_format_float_width(format) != PC_FLOAT_32 || caps->float_filtering;
}

bool pc_texture_build(pc_device *device, pc_texture_record *record, pc_error *err) {
    const pc_device_texture_desc *desc = &record->texture.desc;
    record->filterable = is_filterable(&device->caps, desc->format);
    record->built = check_desc(&device->caps, desc, err)
                    && check_blocks(&device->caps, desc, record->texture.blocks, err)
                    && device->functions->create_texture(device->self, &record->texture, err);
    if (!record->built) return false;
    for (uint32_t i = 0; record->copies && i < desc->levels * desc->layers; i++) {
        pc_surface surface = {&record->texture, i % desc->layers, i / desc->layers};
        pc_rect whole = whole_level(desc, surface.level);
        if (record->copies[i]
            && !device->functions->write_texture(device->self, surface, whole, record->copies[i], err))
            return false;
    }
    return true;
}

void pc_texture_unbuild(pc_device *device, pc_texture_record *record) {
    if (record->built) device->functions->destroy_texture(device->self, &record->texture);
    record->built = false;
    record->texture.native = NULL;
}

bool pc_device_create_texture(pc_device *device, const pc_device_texture_desc *desc, pc_device_texture **out,
                              pc_error *err) {
    return pc_device_create_block_texture(device, desc, PC_BLOCKS_NONE, out, err);
}

bool pc_device_create_block_texture(pc_device *device, const pc_device_texture_desc *desc, pc_block_format blocks,
                                    pc_device_texture **out, pc_error *err) {
    *out = NULL;
    if (!pc_device_check_idle(device, "create a texture", err) || !check_desc(&device->caps, desc, err)) return false;
    uint32_t slot = 0, generation = 0;
    pc_texture_record *record = pc_pool_add(&device->textures, &slot, &generation, err);
    if (!record) return false;
    *record = (pc_texture_record){
        .texture = {.desc = *desc, .blocks = blocks}, .slot = slot, .scalar = pc_format_describe(desc->format)->scalar};
    if (!pc_texture_build(device, record, err)) {
        pc_device_destroy_texture(device, &record->texture);
        return false;
    }
    *out = &record->texture;
    return true;
}

static bool keep_copy(pc_device *device, pc_surface surface, pc_rect rect, const uint8_t *data, pc_error *err) {
    pc_texture_record *record = (pc_texture_record *)surface.texture;
    const pc_allocator *allocator = &device->context->allocator;
    const pc_device_texture_desc *desc = &surface.texture->desc;
    if (!record->copies)
        record->copies = pc_allocate_zeroed(allocator, desc->levels * desc->layers, sizeof(uint8_t *), err);
    if (!record->copies) return false;

    pc_rect whole = whole_level(desc, surface.level);
    size_t texel = pc_format_describe(desc->format)->texel_size, pitch = whole.width * texel, row = rect.width * texel;
    if (surface.texture->blocks) { // Always whole, so kept as one long row.
        pitch = row = pc_blocks_size(surface.texture->blocks, (uint32_t)whole.width, (uint32_t)whole.height);
        whole.height = rect.height = 1;
    }
    uint8_t **copy = &record->copies[surface.level * desc->layers + surface.layer];
    if (!*copy) *copy = pc_allocate_zeroed(allocator, whole.height, pitch, err);
    if (!*copy) return false;
    for (int32_t y = 0; y < rect.height; y++)
        memcpy(*copy + (rect.y + y) * pitch + rect.x * texel, data + y * row, row);
    return true;
}

bool pc_device_write_texture(pc_device *device, pc_surface surface, const pc_rect *rect, const void *data,
                             pc_error *err) {
    pc_rect area;
    if (!pc_device_check_idle(device, "write a texture", err) || !pc_surface_check(surface, rect, &area, err))
        return false;
    if (pc_format_describe(surface.texture->desc.format)->depth)
        return pc_fail(err, PC_ERROR_ARGUMENT, "a depth texture is filled only by drawing");
    if (surface.texture->blocks && rect) return pc_fail(err, PC_ERROR_ARGUMENT, "a level of blocks is written whole");
    if (!data) return pc_fail(err, PC_ERROR_ARGUMENT, "the data to write to a texture is NULL");
    if (device->keeps_copies && !keep_copy(device, surface, area, data, err)) return false;
    return device->functions->write_texture(device->self, surface, area, data, err);
}

const pc_device_texture_desc *pc_device_describe_texture(const pc_device_texture *texture) { return &texture->desc; }

void pc_device_destroy_texture(pc_device *device, pc_device_texture *texture) {
    pc_texture_record *record = (pc_texture_record *)texture;
    if (!record) return;
    pc_pass_note_destruction(device, "texture");
    pc_texture_unbuild(device, record);
    const pc_allocator *allocator = &device->context->allocator;
    for (uint32_t i = 0; record->copies && i < texture->desc.levels * texture->desc.layers; i++)
        pc_release(allocator, record->copies[i]);
    pc_release(allocator, record->copies);
    pc_pool_remove(&device->textures, record->slot);
}
