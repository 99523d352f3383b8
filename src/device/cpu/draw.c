// From a recorded draw to what the jobs need of it.
#include "device/cpu/pass.h"

#include <string.h>

// Everything that decides which texels a look-up finds, and with what weights, as one number that is never 0.
static uint64_t addressing_of(const pc_device_texture_desc *texture, const pc_sampling *sampling) {
    const struct {
        uint32_t value, limit;
    } digits[] = {
        {texture->width, PC_CPU_MAX_SIDE},    {texture->height, PC_CPU_MAX_SIDE},
        {texture->layers, PC_CPU_MAX_LAYERS}, {texture->levels, PC_CPU_LEVEL_SLOTS},
        {texture->kind, PC_TEXTURE_CUBE},     {sampling->magnify, PC_FILTER_LINEAR},
        {sampling->minify, PC_FILTER_LINEAR}, {sampling->mip, PC_MIP_LINEAR},
        {sampling->wrap_u, PC_WRAP_MIRROR},   {sampling->wrap_v, PC_WRAP_MIRROR},
    };
    uint64_t number = 0;
    for (size_t i = 0; i < PC_COUNT_OF(digits); i++) number = number * (digits[i].limit + 1) + digits[i].value;
    return number;
}

static pc_cpu_sampler prepare_sampler(const pc_texture_binding *binding, bool compares) {
    pc_cpu_texture *texture = binding->texture->native;
    pc_sampling sampling = binding->sampling;
    if (texture->desc.levels == 1) sampling.mip = PC_MIP_NONE;
    bool is_tent = compares && binding->is_tent && texture->desc.kind == PC_TEXTURE_ARRAY
                   && texture->desc.width >= PC_TENT_SIDE && texture->desc.height >= PC_TENT_SIDE;
    pc_cpu_texture_open_to_sample(texture, sampling.magnify == PC_FILTER_LINEAR || sampling.minify == PC_FILTER_LINEAR);
    return (pc_cpu_sampler){texture,  sampling, binding->compare,
                            compares, is_tent,  .addressing = addressing_of(&texture->desc, &sampling)};
}

static void link_alike(pc_cpu_sampler *samplers, uint32_t count) {
    for (pc_cpu_sampler *first = samplers; first < samplers + count; first++) {
        if (!first->texture) continue;
        pc_cpu_sampler *next = first + 1;
        while (next < samplers + count && next->addressing != first->addressing) next++;
        if (next == samplers + count) continue;
        first->next_alike = next;
        first->has_alike = next->has_alike = true;
    }
}

static bool samples_alike(const pc_cpu_draw *a, const pc_cpu_draw *b) {
    const void *first = a->call->textures, *second = b->call->textures; // Padding that differs only costs time.
    return a->state->shader == b->state->shader && memcmp(first, second, sizeof a->call->textures) == 0;
}

static bool bind(pc_arena *arena, const pc_recorded_pass *recorded, const pc_cpu_draw *previous, pc_cpu_draw *draw,
                 pc_error *err) {
    const pc_shader *shader = draw->state->shader;
    draw->bindings.constants = draw->state->constants;
    for (uint32_t i = 0; i < PC_MAX_UNIFORM_BLOCKS; i++)
        if (shader->blocks[i].name)
            draw->bindings.blocks[i] = (const uint32_t *)(recorded->uniforms + draw->call->uniforms[i].offset);
    if (previous && samples_alike(previous, draw)) {
        draw->bindings.samplers = previous->bindings.samplers;
        return true;
    }
    uint32_t count = PC_MAX_SAMPLERS;
    while (count > 0 && !shader->samplers[count - 1].name) count--;
    pc_cpu_sampler *samplers = pc_arena_allocate_zeroed(arena, count, sizeof *samplers, err);
    if (!samplers) return false;
    for (uint32_t i = 0; i < count; i++)
        if (shader->samplers[i].name && draw->call->textures[i].texture)
            samplers[i] = prepare_sampler(&draw->call->textures[i], shader->samplers[i].compares);
    link_alike(samplers, count);
    draw->bindings.samplers = samplers;
    return true;
}

static pc_draw_path choose_path(const pc_device_pass *pass, const pc_cpu_draw *draw) {
    const pc_pipeline_desc *state = draw->state;
    if (draw->pipeline.tests_late) return PC_PATH_IN_ORDER;
    if (pass->color_count == 0 || state->kept_channels == PC_ALL_CHANNELS) return PC_PATH_UNSHADED;
    // With no depth target it is a full-screen pass or its like, in which nothing is hidden.
    bool opaque = !state->blend.enabled && state->kept_channels == 0;
    return opaque && pass->depth.surface.texture ? PC_PATH_DEFERRED : PC_PATH_IN_ORDER;
}

static pc_blending classify_equation(pc_blend_equation equation) {
    if (equation.op != PC_BLEND_ADD || equation.source != PC_FACTOR_ONE) return PC_BLENDS_IN_GENERAL;
    if (equation.target == PC_FACTOR_ONE_MINUS_SOURCE_ALPHA) return PC_BLENDS_OVER;
    return equation.target == PC_FACTOR_ONE ? PC_BLENDS_BY_ADDING : PC_BLENDS_IN_GENERAL;
}

bool pc_cpu_prepare_draw(pc_arena *arena, const pc_recorded_pass *recorded, const pc_draw *call,
                         const pc_cpu_draw *previous, pc_cpu_draw *out, pc_error *err) {
    const pc_pipeline_desc *state = &call->pipeline->desc;
    const pc_cpu_pipeline *pipeline = call->pipeline->native;
    const pc_device_texture *depth = recorded->desc.depth.surface.texture;
    *out = (pc_cpu_draw){
        .call = call,
        .state = state,
        .pipeline = *pipeline,
        .tests_depth = depth && (state->depth_write || state->depth_compare != PC_COMPARE_ALWAYS),
        .tests_stencil = depth && depth->desc.format == PC_FORMAT_DEPTH_STENCIL && state->stencil.enabled,
        .varying_stride = (uint32_t)pc_round_up(pipeline->program->varying_count, 4),
    };
    pc_blending color = classify_equation(state->blend.color);
    out->blending = color == classify_equation(state->blend.alpha) ? color : PC_BLENDS_IN_GENERAL;
    out->path = choose_path(&recorded->desc, out);
    return bind(arena, recorded, previous, out, err);
}
