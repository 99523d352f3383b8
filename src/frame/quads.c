#include "frame/quads.h"

#include "base/scalar.h"

#include "quad_shader.h"

#include <string.h>

typedef struct batch_state {
    pc_quad_blend blend;
    bool only_fades;
    pc_resource texture;
    pc_sampling sampling;
} batch_state;

typedef struct pc_quad_batch {
    struct pc_quad_batch *next;
    batch_state state;
    pc_device_pipeline *pipeline;
    uint32_t count;
    pc_quads_block block;
} batch;

// ---- Drawing

static void describe_blend(uint32_t blend, pc_pipeline_desc *desc) {
    if (blend != PC_QUAD_REPLACE) desc->blend = pc_blend_over();
    if (blend == PC_QUAD_ADD) desc->blend.color.target = PC_FACTOR_ONE;
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const pc_quad_list *list = data;
    for (batch *quads = list->first; quads; quads = quads->next) {
        uint32_t features = pc_feature(PC_QUAD_CONSTANT_HAS_PICTURE, quads->state.texture)
                            | pc_feature(PC_QUAD_CONSTANT_ONLY_FADES, quads->state.only_fades)
                            | pc_feature(PC_QUAD_CONSTANT_ENCODES, list->encodes);
        const pc_pipeline_key key = {&pc_quad_shader, features, quads->state.blend, describe_blend};
        quads->pipeline = pc_pipelines_get(&list->engine->frames->pipelines, key, err);
        if (!quads->pipeline) return false;
    }
    pc_graph_begin_pass(graph);
    for (const batch *quads = list->first; quads; quads = quads->next) {
        pc_draw draw = {.pipeline = quads->pipeline, .count = 6, .instance_count = quads->count};
        draw.uniforms[PC_QUAD_BLOCK_QUADS] = pc_device_push_uniforms(graph->device, &quads->block, sizeof quads->block);
        draw.textures[PC_QUAD_SAMPLER_PICTURE].texture = pc_graph_texture(graph, quads->state.texture);
        draw.textures[PC_QUAD_SAMPLER_PICTURE].sampling = quads->state.sampling;
        pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    }
    return true;
}

// ---- Listing

static bool check_color(pc_rgba color, pc_error *err) {
    return pc_check_range(color.r, 0, PC_HALF_MAX, "red", err) && pc_check_range(color.g, 0, PC_HALF_MAX, "green", err)
           && pc_check_range(color.b, 0, PC_HALF_MAX, "blue", err) && pc_check_range(color.a, 0, 1, "alpha", err);
}

static bool check_quad(const pc_quad_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "quad", err)) return false;
    const pc_vec2 corners[] = {desc->min, desc->max, desc->uv_min, desc->uv_max};
    for (size_t i = 0; i < PC_COUNT_OF(corners); i++)
        if (!isfinite(corners[i].x) || !isfinite(corners[i].y))
            return pc_fail(err, PC_ERROR_ARGUMENT, "a corner is not finite");
    return check_color(desc->color, err) && pc_check_sampling(desc->sampling, err)
           && pc_check_range(desc->blend, 0, PC_QUAD_REPLACE, "blend", err);
}

bool pc_quad_list_begin(pc_engine *engine, pc_texture target, pc_quad_list *out, pc_error *err) {
    *out = (pc_quad_list){.engine = engine};
    const pc_texture_record *record = pc_texture_for_drawing(engine, target, &out->target.resource, err);
    if (!record) return false;
    out->target_size = (pc_vec2){(float)record->width, (float)record->height};
    out->encodes = record->texels == PC_TEXELS_ENCODED;
    return true;
}

bool pc_quad_list_clear_to(pc_quad_list *list, pc_rgba color, pc_error *err) {
    if (!check_color(color, err)) return false;
    const float channels[3] = {color.r, color.g, color.b};
    for (int c = 0; c < 3; c++)
        list->target.clear[c] = (list->encodes ? pc_linear_to_srgb(pc_min(channels[c], 1)) : channels[c]) * color.a;
    list->target.clear[3] = color.a;
    list->target.load = PC_LOAD_CLEAR;
    return true;
}

static bool can_join(const batch *quads, const batch_state *state) {
    if (!quads || quads->count == PC_COUNT_OF(quads->block.corners)) return false;
    if (quads->state.blend != state->blend || quads->state.only_fades != state->only_fades) return false;
    if (!quads->state.texture || !state->texture) return true;
    return quads->state.texture == state->texture
           && memcmp(&quads->state.sampling, &state->sampling, sizeof state->sampling) == 0;
}

static batch *batch_for(pc_quad_list *list, const batch_state *state, pc_error *err) {
    if (!can_join(list->last, state)) {
        batch *added = pc_arena_allocate_zeroed(&list->engine->frames->graph.arena, 1, sizeof *added, err);
        if (!added) return NULL;
        *(list->last ? &list->last->next : &list->first) = added;
        list->last = added;
        list->batch_count++;
    }
    if (!list->last->state.texture) list->last->state = *state;
    return list->last;
}

bool pc_quad_list_add(pc_quad_list *list, const pc_quad_desc *quad, float corner_radius, pc_error *err) {
    if (!check_quad(quad, err)) return false;
    batch_state state = {.blend = quad->blend, .sampling = quad->sampling};
    const pc_texture_record *record = NULL;
    if (quad->texture.generation) {
        record = pc_texture_for_reading(list->engine, quad->texture, &state.texture, err);
        if (!record) return false;
        state.only_fades = record->texels == (list->encodes ? PC_TEXELS_ENCODED : PC_TEXELS_PREMULTIPLIED)
                           && quad->color.r == 1 && quad->color.g == 1 && quad->color.b == 1;
    }
    batch *quads = batch_for(list, &state, err);
    if (!quads) return false;

    float half_width = 0.5f * fabsf(quad->max.x - quad->min.x) * list->target_size.x;
    float half_height = 0.5f * fabsf(quad->max.y - quad->min.y) * list->target_size.y;
    float radius = pc_min(corner_radius, pc_min(half_width, half_height));
    pc_quads_block *block = &quads->block;
    uint32_t index = quads->count++;
    block->corners[index] = (pc_vec4){quad->min.x, quad->min.y, quad->max.x, quad->max.y};
    block->uvs[index] = (pc_vec4){quad->uv_min.x, quad->uv_min.y, quad->uv_max.x, quad->uv_max.y};
    block->colors[index] = (pc_vec4){quad->color.r, quad->color.g, quad->color.b, quad->color.a};
    // Under half a pixel, rounding would only fade the whole rectangle.
    block->shapes[index] = (pc_vec4){half_width, half_height, radius >= 0.5f ? radius : 0, record ? 1 : 0};
    if (record) block->texel_kind = (int32_t)record->texels;
    return true;
}

bool pc_quad_list_end(const pc_quad_list *list, const char *name, pc_error *err) {
    pc_graph *graph = &list->engine->frames->graph;
    pc_resource *reads = pc_arena_allocate(&graph->arena, list->batch_count, sizeof *reads, err);
    if (!reads) return false;
    pc_graph_pass pass = {
        .name = name,
        .reads = reads,
        .color_count = 1,
        .colors = {list->target},
        .run = run,
        .data = list,
        .data_size = sizeof *list,
    };
    for (const batch *quads = list->first; quads; quads = quads->next) reads[pass.read_count++] = quads->state.texture;
    return pc_graph_add_pass(graph, &pass, err);
}
