// The halos and beams of lamps in haze and rain. They are soft, so they are found in a small picture.
#include "render/air/air.h"

#include "frame/fullscreen_pass.h"

#include "air_blur_shader.h"
#include "air_halos_shader.h"
#include "air_veil_shader.h"

// At haze 1 a line of sight that passes a metre from a lamp gathers 0.03 of its intensity, as in a side view. Even
// scattering gives a quarter of this coefficient.
static const float SCATTERING_OF_HAZE = 0.12f;

static uint32_t stride_of(const pc_shot *shot) {
    const float live_rows = 120, still_rows = 240;
    return (uint32_t)pc_max(rintf(pc_shot_whole_size(shot).y / (shot->is_still ? still_rows : live_rows)), 1);
}

static bool has_lamps(const pc_shot *shot) {
    for (uint32_t i = 0; i < shot->light_count; i++)
        if (shot->lights[i].node->light->kind != PC_LIGHT_DIRECTIONAL) return true;
    return false;
}

static bool gather(pc_graph *graph, const void *data, pc_error *err) {
    const pc_shot *shot = *(const pc_shot *const *)data;
    const pc_pipeline_key key = {.shader = &pc_air_halos_shader, .features = pc_air_features(shot)};
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(&shot->engine->frames->pipelines, key, err));
    if (!draw.pipeline) return false;
    const pc_halos_block block = {.haze = shot->view.haze * SCATTERING_OF_HAZE / pc_rain_scale(shot),
                                  .rain = shot->block.rain_extinction,
                                  .shift = ((float)shot->sample + 0.5f) / (float)shot->sample_count,
                                  .stride = (int32_t)stride_of(shot)};
    pc_graph_begin_pass(graph);
    pc_air_bind(shot, false, &draw);
    draw.uniforms[PC_AIR_HALOS_BLOCK_HALOS] = pc_device_push_uniforms(graph->device, &block, sizeof block);
    draw.textures[PC_AIR_HALOS_SAMPLER_DEPTHS].texture = pc_graph_texture(graph, shot->depth);
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

static bool add_gathering(const pc_shot *shot, pc_error *err) {
    const pc_resource reads[] = {shot->depth, shot->shadow_map};
    const pc_graph_pass pass = {"halos",
                                .reads = reads,
                                .read_count = PC_COUNT_OF(reads),
                                .color_count = 1,
                                .colors = {{.resource = shot->halos[0], .load = PC_LOAD_ANY}},
                                .run = gather,
                                .data = &shot,
                                .data_size = sizeof(pc_shot *)};
    return pc_graph_add_pass(pc_shot_graph(shot), &pass, err);
}

// Light is added, and alpha covers. A low-range frame is encoded, and there the greater is nearer to the sum.
static void describe_veil(uint32_t is_low_range, pc_pipeline_desc *desc) {
    desc->blend = pc_blend_over();
    desc->blend.color.target = PC_FACTOR_ONE;
    if (is_low_range) desc->blend.color.op = PC_BLEND_MAX;
}

bool pc_halo_passes_add(pc_shot *shot, pc_error *err) {
    const bool scatters = shot->view.haze > 0 || (shot->block.rain_extinction > 0 && !shot->view.plain);
    if (shot->is_probe || !scatters || !has_lamps(shot)) return true;
    const uint32_t stride = stride_of(shot);
    const pc_target_shape shape = {(shot->width + stride - 1) / stride, (shot->height + stride - 1) / stride,
                                   pc_post_frame_format(shot->engine)};
    for (size_t i = 0; i < PC_COUNT_OF(shot->halos); i++)
        if (!shot->halos[i] && !pc_graph_add_target(pc_shot_graph(shot), "halos", shape, &shot->halos[i], err))
            return false;
    const pc_halo_blur_block size = {{(float)shape.width, (float)shape.height}};
    const pc_fullscreen_pass blur = {.name = "halo blur",
                                     .key.shader = &pc_air_blur_shader,
                                     .target = shot->halos[1],
                                     .inputs[PC_AIR_BLUR_SAMPLER_SOURCE] = shot->halos[0],
                                     .block = &size,
                                     .block_size = sizeof size};
    const pc_veil_block block = {{1 / (float)shape.width, 1 / (float)shape.height}, 1 / (float)stride};
    const pc_fullscreen_pass veil = {
        .name = "haze",
        .key = {&pc_air_veil_shader, 0, pc_post_is_low_range(shot->engine), describe_veil},
        .target = shot->frame,
        .blends = true,
        .inputs = {[PC_AIR_VEIL_SAMPLER_SOURCE] = shot->halos[1], [PC_AIR_VEIL_SAMPLER_DEPTHS] = shot->depth},
        .filtered = 1 << PC_AIR_VEIL_SAMPLER_SOURCE,
        .block = &block,
        .block_size = sizeof block};
    return add_gathering(shot, err) && pc_fullscreen_pass_add(shot->engine, blur, err)
           && pc_fullscreen_pass_add(shot->engine, veil, err);
}
