// A chain of ever longer blurs of a mirror, from which rough water picks its own. Each step is made from the one
// before with taps that overlap, so a streak is continuous however long it is.
#include "side/draw/picture.h"

#include "smear_shader.h"

// The blur is several times narrower than long, so it starts to spread sideways, and then to need fewer columns,
// only some steps down the chain.
enum { FIRST_SIDEWAYS = 1, FIRST_NARROWED = 3 };

typedef struct smear_pass {
    pc_pipelines *pipelines;
    pc_resource source;
    bool sideways;
    pc_smear_block block;
} smear_pass;

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const smear_pass *pass = data;
    const pc_pipeline_key key = {.shader = &pc_smear_shader,
                                 .features = pc_feature(PC_SMEAR_CONSTANT_SPREADS_SIDEWAYS, pass->sideways)};
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(pass->pipelines, key, err));
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    draw.uniforms[PC_SMEAR_BLOCK_SMEAR] = pc_device_push_uniforms(graph->device, &pass->block, sizeof pass->block);
    draw.textures[PC_SMEAR_SAMPLER_SOURCE] =
        (pc_texture_binding){.texture = pc_graph_texture(graph, pass->source),
                             .sampling = pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_NONE)};
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

bool pc_add_smear_passes(pc_picture *picture, pc_water_group *water, pc_error *err) {
    pc_graph *graph = pc_picture_graph(picture);
    const pc_lens *lens = &water->mirror_lens;
    const pc_ground *ground = &lens->scene->ground;
    float rise = ground->eye_height / pc_ground_distance(ground, 0), street_line = ground->present ? 0 : water->line;
    float top = rise * pc_lens_scale_at_row(lens, street_line, 0),
          bottom = rise * pc_lens_scale_at_row(lens, street_line, lens->size.y);
    pc_target_shape shape = pc_graph_shape(graph, water->mirror);
    for (uint32_t step = 0; step < water->smear_count; step++) {
        shape.height = (shape.height + 1) / 2;
        if (step >= FIRST_NARROWED) shape.width = (shape.width + 1) / 2;
        float blur = (float)(1 << step); // In the mirror's texels.
        const smear_pass data = {&picture->engine->frames->pipelines,
                                 step ? water->smears[step - 1] : water->mirror,
                                 step >= FIRST_SIDEWAYS,
                                 {.pixel = {1 / (float)shape.width, 1 / (float)shape.height},
                                  .blur = {blur / lens->size.x, blur / lens->size.y},
                                  .tangent = {top, bottom - top}}};
        pc_graph_pass pass = {.name = "smear",
                              .reads = &data.source,
                              .read_count = 1,
                              .color_count = 1,
                              .run = run,
                              .data = &data,
                              .data_size = sizeof data};
        if (!pc_graph_add_target(graph, "smear", shape, &water->smears[step], err)) return false;
        pass.colors[0] = (pc_attachment){.resource = water->smears[step], .load = PC_LOAD_ANY};
        if (!pc_graph_add_pass(graph, &pass, err)) return false;
    }
    return true;
}
