// Checking and recording one draw. This runs thousands of times a frame, so it visits only the bindings in use.
#include "device/front.h"

static bool check_targets(const pc_device *device, const pc_pipeline_desc *desc, pc_error *err) {
    const pc_device_pass *pass = &device->pass.desc;
    for (uint32_t i = 0; i < pass->color_count; i++) {
        pc_format format = pass->colors[i].surface.texture->desc.format;
        const pc_format_info *info = pc_format_describe(format);
        if (desc->shader->outputs[i] != info->scalar && desc->kept_channels != PC_ALL_CHANNELS)
            return pc_fail(err, PC_ERROR_ARGUMENT, "it writes %s to colour target %u, which is %s",
                           pc_scalar_name(desc->shader->outputs[i]), i, info->name);
        if (!desc->blend.enabled) continue;
        if (info->scalar != PC_SCALAR_FLOAT)
            return pc_fail(err, PC_ERROR_ARGUMENT, "colour target %u is %s, which cannot be blended", i, info->name);
        if (pc_format_float_width(format) == PC_FLOAT_32 && !device->caps.float_blending)
            return pc_fail(err, PC_ERROR_UNSUPPORTED, "%s cannot blend into %s", device->caps.name, info->name);
    }
    return true;
}

static bool check_indices(const pc_draw *draw, pc_error *err) {
    uint64_t end = (uint64_t)draw->first + draw->count;
    if (end > INT32_MAX || draw->instance_count > INT32_MAX)
        return pc_fail(err, PC_ERROR_ARGUMENT, "vertices and instances must be numbered below 2^31");
    if (!draw->indices) return true;
    if (!((const pc_buffer_record *)draw->indices)->built || !draw->indices->desc.indices)
        return pc_fail(err, PC_ERROR_ARGUMENT, "its index buffer was destroyed, or was made for vertices");
    size_t held = draw->indices->desc.size / (draw->short_indices ? sizeof(uint16_t) : sizeof(uint32_t));
    if (end > held)
        return pc_fail(err, PC_ERROR_ARGUMENT, "it draws %u indices from %u, but the buffer holds %zu", draw->count,
                       draw->first, held);
    return true;
}

static bool check_stream(const pc_pipeline_record *pipeline, const pc_draw *draw, uint32_t index, pc_error *err) {
    pc_vertex_binding binding = draw->vertices[index];
    pc_vertex_stream stream = pipeline->pipeline.desc.streams[index];
    pc_stream_needs needs = pipeline->needs[index];
    if (!binding.buffer || !((const pc_buffer_record *)binding.buffer)->built)
        return pc_fail(err, PC_ERROR_ARGUMENT, "vertex buffer %u is missing", index);
    if (binding.buffer->desc.indices)
        return pc_fail(err, PC_ERROR_ARGUMENT, "vertex buffer %u was made for indices", index);
    if (binding.offset & (needs.alignment - 1u))
        return pc_fail(err, PC_ERROR_ARGUMENT, "vertex buffer %u has offset %zu; it must be a multiple of %u", index,
                       binding.offset, needs.alignment);
    // Which vertices the indices name is not known here; the back end deals with those that are out of range.
    uint32_t items = stream.per_instance ? draw->instance_count : draw->indices ? 1 : draw->first + draw->count;
    size_t size = binding.buffer->desc.size;
    if (binding.offset > size || (uint64_t)(items - 1) * stream.stride + needs.extent > size - binding.offset)
        return pc_fail(err, PC_ERROR_ARGUMENT, "vertex buffer %u has %zu bytes, too few for %u %s from offset %zu",
                       index, size, items, stream.per_instance ? "instances" : "vertices", binding.offset);
    return true;
}

static bool check_block(const pc_pass_recorder *pass, const pc_shader_block *block, pc_uniforms given, pc_error *err) {
    if (given.size < block->size)
        return pc_fail(err, PC_ERROR_ARGUMENT, "uniform block '%s' needs %u bytes and was given %u", block->name,
                       block->size, given.size);
    if (given.offset % PC_UNIFORM_ALIGNMENT || (uint64_t)given.offset + given.size > pass->uniforms.count)
        return pc_fail(err, PC_ERROR_ARGUMENT, "uniform block '%s' was not pushed in this pass", block->name);
    return true;
}

static bool is_valid_sampling(const pc_texture_binding *binding) {
    const pc_sampling *s = &binding->sampling;
    return (unsigned)s->magnify <= PC_FILTER_LINEAR && (unsigned)s->minify <= PC_FILTER_LINEAR
           && (unsigned)s->mip <= PC_MIP_LINEAR && (unsigned)s->wrap_u <= PC_WRAP_MIRROR
           && (unsigned)s->wrap_v <= PC_WRAP_MIRROR && (unsigned)binding->compare <= PC_COMPARE_GREATER;
}

static const char *format_name(const pc_device_texture *texture) {
    return pc_format_describe(texture->desc.format)->name;
}

static bool check_texture(const pc_device *device, const pc_shader_sampler *sampler, pc_texture_binding *binding,
                          pc_error *err) {
    static const char *const kinds[] = {"a 2D texture", "an array", "a cube"};
    const pc_device_texture *texture = binding->texture;
    const pc_texture_record *record = (const pc_texture_record *)texture;
    pc_sampling *sampling = &binding->sampling;
    bool filterable = record && record->filterable;
    sampling->anisotropy =
        filterable ? pc_min_u32(pc_max_u32(sampling->anisotropy, 1), device->caps.max_anisotropy) : 1;
    if (!is_valid_sampling(binding))
        return pc_fail(err, PC_ERROR_ARGUMENT, "a filter, wrap mode or comparison is out of range");
    if (!texture) return true;
    if (!record->built) return pc_fail(err, PC_ERROR_ARGUMENT, "its texture was destroyed");
    if (record->target_of_pass == device->pass.number)
        return pc_fail(err, PC_ERROR_ARGUMENT, "its texture is a target of this pass");
    if (texture->desc.kind != sampler->kind)
        return pc_fail(err, PC_ERROR_ARGUMENT, "it needs %s and was given %s", kinds[sampler->kind],
                       kinds[texture->desc.kind]);
    if (sampler->compares)
        return pc_format_describe(texture->desc.format)->depth
               || pc_fail(err, PC_ERROR_ARGUMENT, "it compares depths and was given %s", format_name(texture));
    if (record->scalar != sampler->result)
        return pc_fail(err, PC_ERROR_ARGUMENT, "it reads %s and was given %s", pc_scalar_name(sampler->result),
                       format_name(texture));
    if (filterable
        || (sampling->magnify == PC_FILTER_NEAREST && sampling->minify == PC_FILTER_NEAREST
            && sampling->mip != PC_MIP_LINEAR))
        return true;
    if (pc_format_float_width(texture->desc.format) == PC_FLOAT_32)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "%s cannot filter %s", device->caps.name, format_name(texture));
    return pc_fail(err, PC_ERROR_ARGUMENT, "%s cannot be filtered", format_name(texture));
}

// Takes the lowest set bit out of a mask and returns its place.
static uint32_t take_bit(uint32_t *mask) {
    uint32_t place = (uint32_t)__builtin_ctz(*mask);
    *mask &= *mask - 1;
    return place;
}

static bool check_bindings(const pc_device *device, const pc_pipeline_record *pipeline, pc_draw *draw, pc_error *err) {
    const pc_shader *shader = pipeline->pipeline.desc.shader;
    if (!check_indices(draw, err)) return false;
    for (uint32_t left = pipeline->streams; left;)
        if (!check_stream(pipeline, draw, take_bit(&left), err)) return false;
    for (uint32_t left = pipeline->blocks; left;) {
        uint32_t i = take_bit(&left);
        if (!check_block(&device->pass, &shader->blocks[i], draw->uniforms[i], err)) return false;
    }
    for (uint32_t left = pipeline->samplers; left;) {
        uint32_t i = take_bit(&left);
        if (!check_texture(device, &shader->samplers[i], &draw->textures[i], err))
            return pc_fail_within(err, "sampler '%s'", shader->samplers[i].name);
    }
    return true;
}

static pc_rect intersect(pc_rect a, pc_rect b) {
    int64_t a_right = (int64_t)a.x + a.width, b_right = (int64_t)b.x + b.width;
    int64_t a_top = (int64_t)a.y + a.height, b_top = (int64_t)b.y + b.height;
    int32_t x = pc_max_i32(a.x, b.x), y = pc_max_i32(a.y, b.y);
    int64_t width = (a_right < b_right ? a_right : b_right) - x, height = (a_top < b_top ? a_top : b_top) - y;
    return width > 0 && height > 0 ? (pc_rect){x, y, (int32_t)width, (int32_t)height} : (pc_rect){0};
}

static bool settle_rectangles(const pc_device *device, pc_draw *draw, pc_error *err) {
    pc_rect visible = device->pass.area;
    if (draw->has_viewport) {
        pc_rect v = draw->viewport;
        int32_t side = (int32_t)device->caps.max_texture_side;
        if (v.width < 0 || v.height < 0 || v.width > side || v.height > side)
            return pc_fail(err, PC_ERROR_ARGUMENT, "its viewport is %dx%d; each side must be from 0 to %d", v.width,
                           v.height, side);
        visible = intersect(visible, v);
    } else {
        draw->viewport = visible;
    }
    if (draw->has_scissor && (draw->scissor.width < 0 || draw->scissor.height < 0))
        return pc_fail(err, PC_ERROR_ARGUMENT, "its scissor is %dx%d; neither side may be negative",
                       draw->scissor.width, draw->scissor.height);
    draw->scissor = draw->has_scissor ? intersect(visible, draw->scissor) : visible;
    draw->has_viewport = draw->has_scissor = true;
    return true;
}

static bool record_draw(pc_device *device, pc_pipeline_record *pipeline, const pc_draw *given, pc_error *err) {
    pc_pass_recorder *pass = &device->pass;
    pc_topology topology = pipeline->pipeline.desc.topology;
    uint32_t spare = topology == PC_TOPOLOGY_TRIANGLES ? given->count % 3
                     : topology == PC_TOPOLOGY_LINES   ? given->count % 2
                                                       : 0;
    if (given->count == spare || given->instance_count == 0) return true;
    if (pipeline->fits_pass != pass->number && !check_targets(device, &pipeline->pipeline.desc, err)) return false;
    pipeline->fits_pass = pass->number;

    if (!pc_array_reserve(&device->context->allocator, &pass->draws, pass->draws.count + 1, err)) return false;
    pc_draw *draw = &pass->draws.items[pass->draws.count];
    *draw = *given;
    draw->count -= spare;
    if (!check_bindings(device, pipeline, draw, err) || !settle_rectangles(device, draw, err)) return false;
    if (draw->scissor.width) pass->draws.count++;
    return true;
}

void pc_device_draw(pc_device *device, const pc_draw *draw) {
    pc_pass_recorder *pass = &device->pass;
    if (!pass->open || pass->fault.code) return;
    pc_pipeline_record *pipeline = (pc_pipeline_record *)draw->pipeline;
    if (!pipeline || !pipeline->built)
        pc_error_set(&pass->fault, PC_ERROR_ARGUMENT, "a draw's pipeline is missing");
    else if (!record_draw(device, pipeline, draw, &pass->fault))
        pc_error_prefix(&pass->fault, "draw with shader '%s'", draw->pipeline->desc.shader->name);
}
