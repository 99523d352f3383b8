// Pipelines, made when they are first asked for and kept until the engine ends.
#pragma once

#include "device/device.h"

typedef struct pc_pipeline_key {
    const pc_shader *shader;
    uint64_t features; // Bit N is the boolean constant whose id is N.
    uint32_t state;    // It means what `describe` makes of it.
    // Fills in all but the shader and the features. NULL leaves the rest zero.
    void (*describe)(uint32_t state, pc_pipeline_desc *desc);
} pc_pipeline_key;

typedef struct pc_pipeline_entry {
    pc_pipeline_key key;
    pc_device_pipeline *pipeline;
} pc_pipeline_entry;

// Set the first two fields and leave the rest zero.
typedef struct pc_pipelines {
    const pc_allocator *allocator;
    pc_device *device;
    PC_ARRAY(pc_pipeline_entry) entries;
} pc_pipelines;

static inline uint64_t pc_feature(uint32_t constant_id, bool enabled) {
    return enabled ? UINT64_C(1) << constant_id : 0;
}

static inline bool pc_pipeline_keys_equal(pc_pipeline_key a, pc_pipeline_key b) {
    return a.features == b.features && a.state == b.state && a.shader == b.shader && a.describe == b.describe;
}

// Blending for premultiplied colour.
static inline pc_blend_state pc_blend_over(void) {
    const pc_blend_equation over = {PC_FACTOR_ONE, PC_FACTOR_ONE_MINUS_SOURCE_ALPHA, PC_BLEND_ADD};
    return (pc_blend_state){true, over, over};
}

static inline pc_blend_state pc_blend_sum(void) {
    const pc_blend_equation sum = {PC_FACTOR_ONE, PC_FACTOR_ONE, PC_BLEND_ADD};
    return (pc_blend_state){true, sum, sum};
}

// An attribute of so many floats, in the first vertex buffer.
static inline pc_vertex_attribute pc_floats_at(size_t offset, uint8_t count) {
    return (pc_vertex_attribute){count, PC_VERTEX_FLOAT, 0, (uint8_t)offset};
}

// A key's `describe`, for a pipeline that needs nothing but pc_blend_over().
void pc_describe_over(uint32_t state, pc_pipeline_desc *desc);

// Between passes only. NULL means failure.
pc_device_pipeline *pc_pipelines_get(pc_pipelines *pipelines, pc_pipeline_key key, pc_error *err);
// Makes with `fresh` each pipeline that `old` has, which shows whether the device takes it.
bool pc_pipelines_relink(pc_pipelines *pipelines, const pc_shader *old, const pc_shader *fresh, pc_error *err);
// Destroys those of a shader.
void pc_pipelines_forget(pc_pipelines *pipelines, const pc_shader *shader);
void pc_pipelines_release(pc_pipelines *pipelines);
