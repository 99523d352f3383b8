// Smooths the edges of a finished picture.
#include "frame/post.h"

#include "antialias_shader.h"

typedef struct antialias_pass {
    pc_pipelines *pipelines;
    pc_resource picture;
} antialias_pass;

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const antialias_pass *pass = data;
    pc_target_shape shape = pc_graph_shape(graph, pass->picture);
    const pc_pipeline_key key = {
        .shader = &pc_antialias_shader,
        .features = pc_feature(PC_ANTIALIAS_CONSTANT_IS_LINEAR, shape.format != PC_FORMAT_RGBA8),
    };
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(pass->pipelines, key, err));
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    const pc_extent_block extent = {.size = {(float)shape.width, (float)shape.height},
                                    .pixel = {1 / (float)shape.width, 1 / (float)shape.height}};
    draw.uniforms[PC_ANTIALIAS_BLOCK_EXTENT] = pc_device_push_uniforms(graph->device, &extent, sizeof extent);
    draw.textures[PC_ANTIALIAS_SAMPLER_PICTURE].texture = pc_graph_texture(graph, pass->picture);
    draw.textures[PC_ANTIALIAS_SAMPLER_PICTURE].sampling = pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_NONE);
    pc_graph_draw(graph, &draw, PC_TRIANGLES);
    return true;
}

bool pc_antialias_pass_add(pc_engine *engine, pc_resource picture, pc_resource output, pc_error *err) {
    const antialias_pass data = {&engine->frames->pipelines, picture};
    const pc_graph_pass pass = {
        .name = "antialias",
        .reads = &picture,
        .read_count = 1,
        .color_count = 1,
        .colors = {{.resource = output, .load = PC_LOAD_ANY}},
        .run = run,
        .data = &data,
        .data_size = sizeof data,
    };
    return pc_graph_add_pass(&engine->frames->graph, &pass, err);
}
