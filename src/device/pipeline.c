// Pipelines are checked once, here, and leave behind a summary that keeps the check of each draw short.
#include "device/front.h"

#include <float.h>

static bool check_stencil_face(const pc_stencil_face *face, pc_error *err) {
    return pc_check_range(face->compare, 0, PC_COMPARE_GREATER, "stencil comparison", err)
           && pc_check_range(face->fail, 0, PC_STENCIL_DECREMENT_WRAP, "stencil fail operation", err)
           && pc_check_range(face->depth_fail, 0, PC_STENCIL_DECREMENT_WRAP, "stencil depth-fail operation", err)
           && pc_check_range(face->pass, 0, PC_STENCIL_DECREMENT_WRAP, "stencil pass operation", err);
}

static bool check_equation(const pc_blend_equation *equation, pc_error *err) {
    return pc_check_range(equation->source, 0, PC_FACTOR_ONE_MINUS_TARGET_ALPHA, "blend source factor", err)
           && pc_check_range(equation->target, 0, PC_FACTOR_ONE_MINUS_TARGET_ALPHA, "blend target factor", err)
           && pc_check_range(equation->op, 0, PC_BLEND_MAX, "blend operation", err);
}

static bool check_state(const pc_pipeline_desc *desc, pc_error *err) {
    return pc_check_range(desc->topology, 0, PC_TOPOLOGY_POINTS, "topology", err)
           && pc_check_range(desc->cull, 0, PC_CULL_FRONT, "cull mode", err)
           && pc_check_range(desc->depth_compare, 0, PC_COMPARE_GREATER, "depth comparison", err)
           && pc_check_range(desc->depth_bias, -FLT_MAX, FLT_MAX, "depth bias", err)
           && pc_check_range(desc->depth_slope_bias, -FLT_MAX, FLT_MAX, "depth slope bias", err)
           && pc_check_range(desc->kept_channels, 0, PC_ALL_CHANNELS, "mask of kept channels", err)
           && check_stencil_face(&desc->stencil.front, err) && check_stencil_face(&desc->stencil.back, err)
           && check_equation(&desc->blend.color, err) && check_equation(&desc->blend.alpha, err);
}

static pc_scalar_kind scalar_of(pc_vertex_type type) {
    return type < PC_VERTEX_UINT8 ? PC_SCALAR_FLOAT : type == PC_VERTEX_INT32 ? PC_SCALAR_INT : PC_SCALAR_UINT;
}

static bool add_attribute(pc_pipeline_record *record, pc_vertex_attribute attribute, pc_scalar_kind wanted,
                          pc_error *err) {
    if (!attribute.components && wanted == PC_SCALAR_FLOAT) return true;
    if (!pc_check_range(attribute.components, 1, 4, "component count", err)
        || !pc_check_range(attribute.type, 0, PC_VERTEX_INT32, "vertex type", err)
        || !pc_check_range(attribute.buffer, 0, PC_MAX_VERTEX_BUFFERS - 1, "vertex buffer", err))
        return false;
    if (scalar_of(attribute.type) != wanted)
        return pc_fail(err, PC_ERROR_ARGUMENT, "the shader reads %s, but the vertex type gives %s",
                       pc_scalar_name(wanted), pc_scalar_name(scalar_of(attribute.type)));
    uint32_t size = pc_vertex_type_size(attribute.type),
             stride = record->pipeline.desc.streams[attribute.buffer].stride;
    if (!stride) return pc_fail(err, PC_ERROR_ARGUMENT, "vertex buffer %u has a stride of 0", attribute.buffer);
    if (attribute.offset % size || stride % size)
        return pc_fail(err, PC_ERROR_ARGUMENT, "offset %u and stride %u must be multiples of %u", attribute.offset,
                       stride, size);
    pc_stream_needs *needs = &record->needs[attribute.buffer];
    needs->extent = pc_max_u32(needs->extent, attribute.offset + attribute.components * size);
    needs->alignment = pc_max_u32(needs->alignment, size);
    record->streams |= 1u << attribute.buffer;
    return true;
}

// Also clears what the shader has no use for, so that back ends can compare descriptors.
static bool summarise(pc_pipeline_record *record, pc_error *err) {
    pc_pipeline_desc *desc = &record->pipeline.desc;
    const pc_shader *shader = desc->shader;
    for (uint32_t i = 0; i < PC_MAX_ATTRIBUTES; i++) {
        if (!shader->attributes[i])
            desc->attributes[i] = (pc_vertex_attribute){0};
        else if (!add_attribute(record, desc->attributes[i], shader->attributes[i], err))
            return pc_fail_within(err, "attribute %u", i);
    }
    for (uint32_t i = 0; i < PC_MAX_CONSTANTS; i++) {
        if (shader->constants[i] == PC_SCALAR_NONE) desc->constants[i] = 0;
        if (shader->constants[i] == PC_SCALAR_BOOL) desc->constants[i] = desc->constants[i] != 0;
    }
    for (uint32_t i = 0; i < PC_MAX_UNIFORM_BLOCKS; i++)
        if (shader->blocks[i].name) record->blocks |= 1u << i;
    for (uint32_t i = 0; i < PC_MAX_SAMPLERS; i++)
        if (shader->samplers[i].name) record->samplers |= 1u << i;
    return true;
}

bool pc_pipeline_build(pc_device *device, pc_pipeline_record *record, pc_error *err) {
    record->built = device->functions->create_pipeline(device->self, &record->pipeline, err);
    return record->built;
}

void pc_pipeline_unbuild(pc_device *device, pc_pipeline_record *record) {
    if (record->built) device->functions->destroy_pipeline(device->self, &record->pipeline);
    record->built = false;
    record->pipeline.native = NULL;
}

bool pc_device_create_pipeline(pc_device *device, const pc_pipeline_desc *desc, pc_device_pipeline **out,
                               pc_error *err) {
    *out = NULL;
    if (!pc_device_check_idle(device, "create a pipeline", err)) return false;
    if (!desc->shader) return pc_fail(err, PC_ERROR_ARGUMENT, "a pipeline needs a shader");
    uint32_t slot = 0, generation = 0;
    pc_pipeline_record *record = pc_pool_add(&device->pipelines, &slot, &generation, err);
    if (!record) return false;
    *record = (pc_pipeline_record){.pipeline.desc = *desc, .slot = slot};
    if (!check_state(desc, err) || !summarise(record, err) || !pc_pipeline_build(device, record, err)) {
        pc_device_destroy_pipeline(device, &record->pipeline);
        return pc_fail_within(err, "pipeline for shader '%s'", desc->shader->name);
    }
    *out = &record->pipeline;
    return true;
}

void pc_device_destroy_pipeline(pc_device *device, pc_device_pipeline *pipeline) {
    pc_pipeline_record *record = (pc_pipeline_record *)pipeline;
    if (!record) return;
    pc_pass_note_destruction(device, "pipeline");
    pc_pipeline_unbuild(device, record);
    pc_pool_remove(&device->pipelines, record->slot);
}
