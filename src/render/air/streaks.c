// The pass that draws drops and droplets over the frame.
#include "render/air/air.h"

#include "render/lighting/lighting.h"
#include "render/renderer.h"
#include "weather/rain.h"

#include "air_streak_shader.h"

#include <string.h>

// A still's samples share it.
typedef struct pc_shot_streaks {
    uint32_t droplet_count, count; // The droplets come first.
    pc_air_streak items[];
} pc_shot_streaks;

static bool list_streaks(pc_shot *shot, pc_error *err) {
    pc_renderer *renderer = shot->engine->renderer;
    const pc_shower shower = pc_shower_of(shot);
    renderer->streak_list.count = 0;
    if (shot->shadow_map && !pc_list_droplets(&shower, err)) return false;
    const size_t droplet_count = renderer->streak_list.count;
    if (!pc_list_drops(&shower, err)) return false;
    const size_t count = renderer->streak_list.count, size = count * sizeof(pc_air_streak);
    shot->streaks = pc_arena_allocate(&pc_shot_graph(shot)->arena, 1, sizeof *shot->streaks + size, err);
    if (!shot->streaks) return false;
    *shot->streaks = (pc_shot_streaks){(uint32_t)droplet_count, .count = (uint32_t)count};
    if (count) memcpy(shot->streaks->items, renderer->streak_list.items, size);
    return true;
}

static void describe(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->attributes[PC_AIR_STREAK_ATTRIBUTE_IN_HEAD] = pc_floats_at(offsetof(pc_air_streak, head), 4);
    desc->attributes[PC_AIR_STREAK_ATTRIBUTE_IN_PATH] = pc_floats_at(offsetof(pc_air_streak, path), 4);
    desc->attributes[PC_AIR_STREAK_ATTRIBUTE_IN_COLUMN] = pc_floats_at(offsetof(pc_air_streak, column), 4);
    desc->attributes[PC_AIR_STREAK_ATTRIBUTE_IN_WIDTH] = pc_floats_at(offsetof(pc_air_streak, width), 1);
    desc->streams[0] = (pc_vertex_stream){sizeof(pc_air_streak), .per_instance = true};
    desc->depth_compare = PC_COMPARE_LESS_EQUAL;
    desc->blend = pc_blend_over();
}

static pc_device_pipeline *pipeline_for(const pc_shot *shot, bool is_droplet, pc_error *err) {
    const uint64_t features = pc_air_features(shot) | pc_fog_features(shot)
                              | pc_feature(PC_AIR_STREAK_CONSTANT_HAS_ENVIRONMENT, shot->environment.texture)
                              | pc_feature(PC_AIR_STREAK_CONSTANT_IS_DROPLET, is_droplet);
    const pc_pipeline_key key = {&pc_air_streak_shader, features, 0, describe};
    return pc_pipelines_get(&shot->engine->frames->pipelines, key, err);
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const pc_shot *shot = *(const pc_shot *const *)data;
    const pc_shot_streaks *streaks = shot->streaks;
    pc_renderer *renderer = shot->engine->renderer;
    const pc_buffer_desc instances = {streaks->count * sizeof *streaks->items, .dynamic = true, .data = streaks->items};
    pc_device_pipeline *droplets = pipeline_for(shot, true, err);
    pc_device_pipeline *drops = droplets ? pipeline_for(shot, false, err) : NULL;
    if (!drops || !pc_stream_write(graph->device, &renderer->streaks, instances, err)
        || !pc_frames_prepare_quads(shot->engine, err))
        return false;

    pc_graph_begin_pass(graph);
    pc_draw draw = pc_quads_draw(shot->engine, renderer->streaks.buffer, streaks->droplet_count);
    draw.pipeline = droplets;
    pc_air_bind(shot, true, &draw);
    draw.textures[PC_AIR_STREAK_SAMPLER_ENVIRONMENT] = shot->environment;
    draw.textures[PC_AIR_STREAK_SAMPLER_SHELTER_DEPTHS].texture = pc_graph_texture(graph, shot->shadow_map);
    if (draw.instance_count) pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    draw.pipeline = drops;
    draw.vertices[0].offset = streaks->droplet_count * sizeof *streaks->items;
    draw.instance_count = streaks->count - streaks->droplet_count;
    if (draw.instance_count) pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

bool pc_streak_pass_add(pc_shot *shot, pc_error *err) {
    if (shot->is_probe || !shot->view.rain || !pc_rain_drop_count(&shot->scene->weather)) return true;
    if (!shot->streaks && !list_streaks(shot, err)) return false;
    const pc_graph_pass pass = {"rain",
                                .reads = &shot->shadow_map,
                                .read_count = 1,
                                .color_count = 1,
                                .colors = {{.resource = shot->frame, .load = PC_LOAD_KEEP}},
                                .depth = {.resource = shot->depth, .load = PC_LOAD_KEEP},
                                .run = run,
                                .data = &shot,
                                .data_size = sizeof(pc_shot *)};
    return !shot->streaks->count || pc_graph_add_pass(pc_shot_graph(shot), &pass, err);
}
