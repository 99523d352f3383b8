#include "frame/fullscreen_pass.h"

#include <string.h>

typedef struct kept_pass {
    pc_pipelines *pipelines;
    pc_fullscreen_pass pass;
    pc_rect scissor;
} kept_pass;

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const kept_pass *kept = data;
    const pc_fullscreen_pass *pass = &kept->pass;
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(kept->pipelines, pass->key, err));
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    draw.uniforms[0] = pc_device_push_uniforms(graph->device, pass->block, pass->block_size);
    for (uint32_t i = 0; i < PC_FULLSCREEN_INPUTS; i++) {
        draw.textures[i].texture = pc_graph_texture(graph, pass->inputs[i]);
        if (pass->filtered >> i & 1) draw.textures[i].sampling = pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_NONE);
    }
    draw.has_scissor = pass->scissor;
    draw.scissor = kept->scissor;
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

bool pc_fullscreen_pass_add(pc_engine *engine, pc_fullscreen_pass pass, pc_error *err) {
    pc_graph *graph = &engine->frames->graph;
    void *block = pc_arena_allocate(&graph->arena, 1, pass.block_size, err);
    if (!block) return false;
    pass.block = memcpy(block, pass.block, pass.block_size);
    if (pass.blends && !pass.key.describe) pass.key.describe = pc_describe_over;
    const kept_pass kept = {&engine->frames->pipelines, pass, pass.scissor ? *pass.scissor : (pc_rect){0}};
    const pc_graph_pass declaration = {
        .name = pass.name,
        .reads = pass.inputs,
        .read_count = PC_FULLSCREEN_INPUTS,
        .color_count = 1,
        .colors = {{.resource = pass.target, .load = pass.blends ? PC_LOAD_KEEP : PC_LOAD_ANY}},
        .run = run,
        .data = &kept,
        .data_size = sizeof kept,
    };
    return pc_graph_add_pass(graph, &declaration, err);
}
