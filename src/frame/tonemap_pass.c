// Tone mapping, with bloom, the averaging of a still's samples and the background in the same pass.
#include "frame/post.h"

#include "base/scalar.h"

#include "tonemap_shader.h"

typedef struct tonemap_pass {
    pc_pipelines *pipelines;
    pc_pipeline_key key;
    pc_resource frame, glow, history;
    pc_post_block block;
} tonemap_pass;

static void describe_mapper(uint32_t tonemap, pc_pipeline_desc *desc) {
    desc->constants[PC_TONEMAP_CONSTANT_MAPPER] = tonemap;
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const tonemap_pass *pass = data;
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(pass->pipelines, pass->key, err));
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    draw.uniforms[PC_TONEMAP_BLOCK_POST] = pc_device_push_uniforms(graph->device, &pass->block, sizeof pass->block);
    draw.textures[PC_TONEMAP_SAMPLER_FRAME].texture = pc_graph_texture(graph, pass->frame);
    draw.textures[PC_TONEMAP_SAMPLER_HISTORY].texture = pc_graph_texture(graph, pass->history);
    draw.textures[PC_TONEMAP_SAMPLER_GLOW].texture = pc_graph_texture(graph, pass->glow);
    draw.textures[PC_TONEMAP_SAMPLER_GLOW].sampling = pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_NONE);
    pc_graph_draw(graph, &draw, PC_TRIANGLES);
    return true;
}

bool pc_tonemap_pass_add(pc_engine *engine, const pc_post_settings *settings, pc_tonemap_step step, pc_error *err) {
    pc_graph *graph = &engine->frames->graph;
    pc_target_shape shape = pc_graph_shape(graph, step.output);
    bool has_background = step.finishes && settings->has_background;
    uint32_t features =
        pc_feature(PC_TONEMAP_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(engine))
        | pc_feature(PC_TONEMAP_CONSTANT_HAS_HISTORY, step.history)
        | pc_feature(PC_TONEMAP_CONSTANT_HAS_BLOOM, step.glow) | pc_feature(PC_TONEMAP_CONSTANT_FINISHES, step.finishes)
        | pc_feature(PC_TONEMAP_CONSTANT_HAS_BACKGROUND, has_background)
        | pc_feature(PC_TONEMAP_CONSTANT_HAS_FALLOFF, has_background && settings->background_falloff > 0)
        | pc_feature(PC_TONEMAP_CONSTANT_ENCODES, step.finishes && shape.format == PC_FORMAT_RGBA8)
        | pc_feature(PC_TONEMAP_CONSTANT_STRAIGHT_ALPHA, step.straight_alpha);
    pc_target_shape glow = step.glow ? pc_graph_shape(graph, step.glow) : shape;
    pc_rgb color = settings->background;
    const tonemap_pass data = {
        .pipelines = &engine->frames->pipelines,
        .key = {&pc_tonemap_shader, features, settings->tonemap, describe_mapper},
        .frame = step.frame,
        .glow = step.glow,
        .history = step.history,
        .block = {.background = {pc_linear_to_srgb(color.r), pc_linear_to_srgb(color.g), pc_linear_to_srgb(color.b)},
                  .falloff = settings->background_falloff,
                  .inverse_size = {1 / (float)shape.width, 1 / (float)shape.height},
                  .glow_scale = {1 / (float)(PC_GLOW_TEXEL * glow.width), 1 / (float)(PC_GLOW_TEXEL * glow.height)},
                  .bloom = settings->bloom,
                  .spill = settings->has_background,
                  .sample_weight = 1 / (float)(step.history_count + 1)},
    };
    const pc_resource reads[] = {step.frame, step.glow, step.history};
    const pc_graph_pass pass = {
        .name = "tonemap",
        .reads = reads,
        .read_count = PC_COUNT_OF(reads),
        .color_count = 1,
        .colors = {{.resource = step.output, .load = PC_LOAD_ANY}},
        .run = run,
        .data = &data,
        .data_size = sizeof data,
    };
    return pc_graph_add_pass(graph, &pass, err);
}
