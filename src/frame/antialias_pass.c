// Smooths the edges of a finished picture.
#include "frame/fullscreen_pass.h"
#include "frame/post.h"

#include "antialias_shader.h"

bool pc_antialias_pass_add(pc_engine *engine, pc_resource picture, pc_resource output, pc_error *err) {
    pc_target_shape shape = pc_graph_shape(&engine->frames->graph, picture);
    const pc_extent_block extent = {.size = {(float)shape.width, (float)shape.height},
                                    .pixel = {1 / (float)shape.width, 1 / (float)shape.height}};
    const pc_fullscreen_pass pass = {
        .name = "antialias",
        .key = {.shader = &pc_antialias_shader,
                .features = pc_feature(PC_ANTIALIAS_CONSTANT_IS_LINEAR, shape.format != PC_FORMAT_RGBA8)},
        .target = output,
        .inputs[PC_ANTIALIAS_SAMPLER_PICTURE] = picture,
        .filtered = 1 << PC_ANTIALIAS_SAMPLER_PICTURE,
        .block = &extent,
        .block_size = sizeof extent,
    };
    return pc_fullscreen_pass_add(engine, pass, err);
}
