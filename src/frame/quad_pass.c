// A user's own pass: a clear and some rectangles.
#include "frame/texture.h"

#include "base/scalar.h"

#include "quad_shader.h"

typedef struct quad {
    pc_pipeline_key key;
    pc_device_pipeline *pipeline;
    pc_resource texture;
    pc_sampling sampling;
    pc_quad_block block;
} quad;

typedef struct quad_pass {
    pc_pipelines *pipelines;
    quad *quads;
    uint32_t count;
} quad_pass;

pc_quad_desc pc_quad_defaults(void) {
    return (pc_quad_desc){
        .stamp = PC_STAMP,
        .max = {1, 1},
        .color = {1, 1, 1, 1},
        .uv_max = {1, 1},
        .sampling = pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_LINEAR),
    };
}

pc_pass_desc pc_pass_defaults(void) { return (pc_pass_desc){.stamp = PC_STAMP, .name = "pass"}; }

static void describe_blend(uint32_t blend, pc_pipeline_desc *desc) {
    if (blend != PC_QUAD_REPLACE) desc->blend = pc_blend_over();
    if (blend == PC_QUAD_ADD) desc->blend.color.target = PC_FACTOR_ONE;
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const quad_pass *pass = data;
    for (uint32_t i = 0; i < pass->count; i++) {
        pass->quads[i].pipeline = pc_pipelines_get(pass->pipelines, pass->quads[i].key, err);
        if (!pass->quads[i].pipeline) return false;
    }
    pc_graph_begin_pass(graph);
    for (uint32_t i = 0; i < pass->count; i++) {
        const quad *item = &pass->quads[i];
        pc_draw draw = {.pipeline = item->pipeline, .count = 6, .instance_count = 1};
        draw.uniforms[PC_QUAD_BLOCK_QUAD] = pc_device_push_uniforms(graph->device, &item->block, sizeof item->block);
        draw.textures[PC_QUAD_SAMPLER_PICTURE].texture = pc_graph_texture(graph, item->texture);
        draw.textures[PC_QUAD_SAMPLER_PICTURE].sampling = item->sampling;
        pc_graph_draw(graph, &draw, PC_TRIANGLES);
    }
    return true;
}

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

static bool prepare_quad(pc_engine *engine, const pc_quad_desc *desc, bool encodes, quad *out, pc_error *err) {
    if (!check_quad(desc, err)) return false;
    *out = (quad){.sampling = desc->sampling};
    out->block.corners = (pc_vec4){desc->min.x, desc->min.y, desc->max.x, desc->max.y};
    out->block.uvs = (pc_vec4){desc->uv_min.x, desc->uv_min.y, desc->uv_max.x, desc->uv_max.y};
    out->block.color = (pc_vec4){desc->color.r, desc->color.g, desc->color.b, desc->color.a};
    bool only_fades = false;
    if (desc->texture.generation) {
        const pc_texture_record *record = pc_texture_for_reading(engine, desc->texture, &out->texture, err);
        if (!record) return false;
        out->block.texel_kind = (int32_t)record->texels;
        only_fades = record->texels == (encodes ? PC_TEXELS_ENCODED : PC_TEXELS_PREMULTIPLIED) && desc->color.r == 1
                     && desc->color.g == 1 && desc->color.b == 1;
    }
    uint32_t features = pc_feature(PC_QUAD_CONSTANT_HAS_PICTURE, out->texture)
                        | pc_feature(PC_QUAD_CONSTANT_ONLY_FADES, only_fades)
                        | pc_feature(PC_QUAD_CONSTANT_ENCODES, encodes);
    out->key = (pc_pipeline_key){&pc_quad_shader, features, desc->blend, describe_blend};
    return true;
}

static void set_clear(pc_attachment *attachment, pc_rgba color, bool encodes) {
    const float channels[3] = {color.r, color.g, color.b};
    for (int c = 0; c < 3; c++)
        attachment->clear[c] = (encodes ? pc_linear_to_srgb(pc_min(channels[c], 1)) : channels[c]) * color.a;
    attachment->clear[3] = color.a;
    attachment->load = PC_LOAD_CLEAR;
}

static bool add_pass(pc_engine *engine, const pc_pass_desc *desc, pc_error *err) {
    pc_graph *graph = &engine->frames->graph;
    pc_graph_pass pass = {.name = desc->name ? desc->name : "pass", .color_count = 1, .run = run};
    const pc_texture_record *target = pc_texture_for_drawing(engine, desc->target, &pass.colors[0].resource, err);
    if (!target || !check_color(desc->clear_color, err)) return pc_fail_within(err, "pass \"%s\"", pass.name);
    if (desc->quad_count && !desc->quads)
        return pc_fail(err, PC_ERROR_ARGUMENT, "pass \"%s\" counts %u quads but has none", pass.name, desc->quad_count);
    bool encodes = target->texels == PC_TEXELS_ENCODED;
    if (desc->clear) set_clear(&pass.colors[0], desc->clear_color, encodes);

    quad *quads = pc_arena_allocate(&graph->arena, desc->quad_count, sizeof *quads, err);
    pc_resource *reads = pc_arena_allocate(&graph->arena, desc->quad_count, sizeof *reads, err);
    if (!quads || !reads) return false;
    for (uint32_t i = 0; i < desc->quad_count; i++) {
        if (!prepare_quad(engine, &desc->quads[i], encodes, &quads[i], err))
            return pc_fail_within(err, "pass \"%s\", quad %u", pass.name, i);
        reads[i] = quads[i].texture;
    }
    const quad_pass data = {&engine->frames->pipelines, quads, desc->quad_count};
    pass.reads = reads;
    pass.read_count = desc->quad_count;
    pass.data = &data;
    pass.data_size = sizeof data;
    return pc_graph_add_pass(graph, &pass, err);
}

bool pc_frame_add_pass(pc_engine *engine, const pc_pass_desc *desc, pc_error *err) {
    return pc_frame_continue_if(engine, pc_frame_check_open(engine, err) && pc_check_stamp(desc->stamp, "pass", err)
                                            && add_pass(engine, desc, err));
}
