// Passes that cover their target and read the surface buffer. Their shaders all use the same numbers.
#include "render/screen/screen.h"

#include "frame/post.h"

#include <string.h>

typedef struct planned_step {
    const pc_shot *shot;
    pc_screen_step step;
    pc_lookup_block lookup;
} planned_step;

bool pc_screen_target(const pc_shot *shot, const char *name, pc_resource *target, pc_error *err) {
    const pc_target_shape shape = {shot->screen->width, shot->screen->height, pc_post_frame_format(shot->engine)};
    return *target || pc_graph_add_target(pc_shot_graph(shot), name, shape, target, err);
}

pc_texture_binding pc_screen_binding(const pc_graph *graph, pc_resource resource) {
    bool filters = resource && pc_format_describe(pc_graph_shape(graph, resource).format)->channels == 4;
    return pc_clamped_binding(pc_graph_texture(graph, resource), filters ? PC_FILTER_LINEAR : PC_FILTER_NEAREST,
                              PC_MIP_NONE);
}

static void describe(uint32_t adds, pc_pipeline_desc *desc) {
    if (adds) desc->blend = pc_blend_sum();
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const planned_step *planned = data;
    const pc_screen_step *step = &planned->step;
    const pc_shot *shot = planned->shot;
    const pc_pipeline_key key = {step->shader, step->features, step->adds, describe};
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(&shot->engine->frames->pipelines, key, err));
    if (!draw.pipeline) return false;

    const pc_target_shape shape = pc_graph_shape(graph, step->outputs[0]);
    const int32_t top = step->is_below_horizon ? (int32_t)(shot->screen->horizon * (float)shape.height) : 0;
    draw.has_scissor = top > 0;
    draw.scissor = (pc_rect){0, top, (int32_t)shape.width, (int32_t)shape.height - top};
    pc_graph_begin_pass(graph);
    pc_device *device = graph->device;
    draw.uniforms[PC_SCREEN_HORIZONS_BLOCK_VIEW] = pc_device_push_uniforms(device, &shot->block, sizeof shot->block);
    draw.uniforms[PC_SCREEN_HORIZONS_BLOCK_GRID] =
        pc_device_push_uniforms(device, &shot->screen->grid, sizeof(pc_grid_block));
    draw.uniforms[PC_SCREEN_HORIZONS_BLOCK_LOOKUP] =
        pc_device_push_uniforms(device, &planned->lookup, sizeof planned->lookup);
    if (step->block)
        draw.uniforms[PC_SCREEN_HORIZONS_BLOCK_HORIZONS] =
            pc_device_push_uniforms(device, step->block, step->block_size);
    for (size_t i = 0; i < PC_SURFACE_TARGETS; i++)
        draw.textures[i] = pc_screen_binding(graph, shot->screen->surface[i]);
    draw.textures[PC_SCREEN_HORIZONS_SAMPLER_SOURCE] = pc_screen_binding(graph, step->sources[0]);
    draw.textures[PC_SCREEN_HORIZONS_SAMPLER_SECOND_SOURCE] = pc_screen_binding(graph, step->sources[1]);
    draw.textures[PC_MESH_SAMPLER_VISIBILITY] = pc_screen_binding(graph, step->visibility);
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

bool pc_screen_step_add(const pc_shot *shot, pc_screen_step step, pc_error *err) {
    pc_graph *graph = pc_shot_graph(shot);
    if (step.block) {
        void *copy = pc_arena_allocate(&graph->arena, 1, step.block_size, err);
        if (!copy) return false;
        step.block = memcpy(copy, step.block, step.block_size);
    }
    const planned_step planned = {shot, step, step.lookup ? *step.lookup : shot->screen->lookup};
    const pc_resource *surface = shot->screen->surface;
    const pc_resource reads[] = {surface[0],      surface[1],      surface[2],     surface[3],
                                 step.sources[0], step.sources[1], step.visibility};
    pc_load load = step.adds                                            ? PC_LOAD_KEEP
                   : step.is_below_horizon && shot->screen->horizon > 0 ? PC_LOAD_CLEAR
                                                                        : PC_LOAD_ANY;
    const pc_graph_pass pass = {
        .name = step.name,
        .reads = reads,
        .read_count = PC_COUNT_OF(reads),
        .color_count = step.outputs[1] ? 2 : 1,
        .colors = {{.resource = step.outputs[0], .load = load}, {.resource = step.outputs[1], .load = load}},
        .run = run,
        .data = &planned,
        .data_size = sizeof planned,
    };
    return pc_graph_add_pass(graph, &pass, err);
}
