// A chain of ever longer blurs of a mirror, from which rough water picks its own. Each step is made from the one
// before with taps that overlap, so a streak is continuous however long it is.
#include "frame/fullscreen_pass.h"
#include "side/draw/picture.h"

#include "smear_shader.h"

// The blur is several times narrower than long, so it starts to spread sideways, and then to need fewer columns,
// only some steps down the chain.
enum { FIRST_SIDEWAYS = 1, FIRST_NARROWED = 3 };

bool pc_smear_passes_add(pc_picture *picture, pc_water_group *water, pc_error *err) {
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
        const pc_smear_block block = {.pixel = {1 / (float)shape.width, 1 / (float)shape.height},
                                      .blur = {blur / lens->size.x, blur / lens->size.y},
                                      .tangent = {top, bottom - top}};
        if (!pc_graph_add_target(graph, "smear", shape, &water->smears[step], err)) return false;
        const pc_fullscreen_pass pass = {
            .name = "smear",
            .key = {.shader = &pc_smear_shader,
                    .features = pc_feature(PC_SMEAR_CONSTANT_SPREADS_SIDEWAYS, step >= FIRST_SIDEWAYS)},
            .target = water->smears[step],
            .inputs[PC_SMEAR_SAMPLER_SOURCE] = step ? water->smears[step - 1] : water->mirror,
            .filtered = 1 << PC_SMEAR_SAMPLER_SOURCE,
            .block = &block,
            .block_size = sizeof block,
        };
        if (!pc_fullscreen_pass_add(picture->engine, pass, err)) return false;
    }
    return true;
}
