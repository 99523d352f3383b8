#include "side/draw/basins.h"

#include "frame/post.h"
#include "weather/decay.h"

#include "basin_copy_shader.h"
#include "basin_shader.h"

// ---- Finding them

static bool see_basin(const pc_picture *picture, const pc_posed_element *element, pc_seen_basin *out) {
    const float most_stops = 12; // Beyond that, nothing but a bulb would show.
    if (!element || !element->basin || element->seen == PC_SEEN_IN_WATER) return false;
    const pc_posed_basin *basin = element->basin;
    pc_stand stand = pc_stand_of(&picture->lens, element);
    pc_box box = {pc_stand_see(&stand, (pc_vec2){basin->left, basin->level + basin->highest}).pixel,
                  pc_stand_see(&stand, (pc_vec2){basin->right, basin->bottom}).pixel};
    *out =
        (pc_seen_basin){element, stand, box,
                        .is_clear = PC_BASIN_THICKNESS * PC_LOG2_E / element->desc->basin.liquid.clarity < most_stops};
    return basin->right > basin->left && basin->level > basin->bottom
           && pc_boxes_meet(box, pc_lens_box(&picture->lens));
}

void pc_find_basin_layer(const pc_picture *picture, uint32_t *cursor, pc_basin_layer *layer) {
    *layer = (pc_basin_layer){.turn = picture->turn_count};
    for (; *cursor < picture->turn_count && layer->count < PC_BASINS_IN_A_LAYER; ++*cursor) {
        const pc_turn *turn = &picture->turns[*cursor];
        if (layer->count && turn->depth > layer->basins[0].stand.depth) break;
        layer->count += see_basin(picture, turn->element, &layer->basins[layer->count]);
    }
    if (!layer->count) return;
    layer->turn = *cursor; // They cover all that is at their depth.
    while (layer->turn < picture->turn_count && picture->turns[layer->turn].depth <= layer->basins[0].stand.depth)
        layer->turn++;
}

// A pixel more holds the soft edge of a slope, and all that a filtered read can touch.
static pc_box box_to_draw(const pc_seen_basin *basin) { return pc_box_widened(basin->box, 1); }

// ---- The copy

typedef struct copy_pass {
    const pc_picture *picture;
    const pc_basin_layer *layer;
    pc_resource frame;
} copy_pass;

static bool run_copy(pc_graph *graph, const void *data, pc_error *err) {
    const copy_pass *pass = data;
    const pc_pipeline_key key = {.shader = &pc_basin_copy_shader};
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(&pass->picture->engine->frames->pipelines, key, err));
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    draw.textures[PC_BASIN_COPY_SAMPLER_FRAME].texture = pc_graph_texture(graph, pass->frame);
    draw.has_scissor = true;
    for (const pc_seen_basin *basin = pass->layer->basins; basin < pass->layer->basins + pass->layer->count; basin++) {
        draw.scissor = pc_lens_rect(&pass->picture->lens, pc_box_widened(box_to_draw(basin), 1));
        if (basin->is_clear) pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    }
    return true;
}

// The target has the frame's size, so that a moving camera never needs a new one. Only the basins' part is touched.
bool pc_basin_copy_pass_add(pc_picture *picture, pc_basin_layer *layer, pc_resource frame, pc_error *err) {
    pc_graph *graph = pc_picture_graph(picture);
    bool any_is_clear = false;
    for (uint32_t i = 0; i < layer->count; i++) any_is_clear |= layer->basins[i].is_clear;
    if (!any_is_clear) return true;
    if (!picture->behind_basins
        && !pc_graph_add_target(graph, "behind basins", pc_graph_shape(graph, frame), &picture->behind_basins, err))
        return false;
    layer->behind = picture->behind_basins;
    const copy_pass data = {picture, layer, frame};
    const pc_graph_pass pass = {.name = "behind basins",
                                .reads = &frame,
                                .read_count = 1,
                                .color_count = 1,
                                .colors = {{.resource = layer->behind, .load = PC_LOAD_ANY}},
                                .run = run_copy,
                                .data = &data,
                                .data_size = sizeof data};
    return pc_graph_add_pass(graph, &pass, err);
}

// ---- The liquid

bool pc_upload_basins(const pc_picture *picture, const pc_basin_layer *layer, pc_basin_draws *out, pc_error *err) {
    for (uint32_t i = 0; i < layer->count; i++) {
        const pc_seen_basin *basin = &layer->basins[i];
        pc_rgb glow = basin->element->desc->basin.liquid.glow;
        uint32_t features = pc_feature(PC_BASIN_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(picture->engine))
                            | pc_feature(PC_BASIN_CONSTANT_IS_CLEAR, basin->is_clear)
                            | pc_feature(PC_BASIN_CONSTANT_GLOWS, glow.r + glow.g + glow.b > 0);
        out->pipelines[i] = pc_pipelines_get(&picture->engine->frames->pipelines,
                                             (pc_pipeline_key){&pc_basin_shader, features, 0, pc_describe_over}, err);
        if (!out->pipelines[i] || !pc_upload_waves(picture, basin->element->basin, i, err)) return false;
    }
    return pc_upload_basin_rings(picture, layer, &out->rings, err);
}

// The centres of the first and the last pixels that lie wholly from `from` to `to`, within a frame of `size`.
static pc_vec2 whole_pixels(float from, float to, float size) {
    float first = pc_clamp(ceilf(from), 0, size - 1);
    return (pc_vec2){first + 0.5f, pc_clamp(floorf(to) - 1, first, size - 1) + 0.5f};
}

static pc_basin_block basin_block(const pc_seen_basin *seen, uint32_t row) {
    const float runniest_with_crust = 0.75f, fully_crusted = 0.5f; // In fluidity.
    const pc_lens *lens = seen->stand.lens;
    const pc_posed_basin *basin = seen->element->basin;
    const pc_basin *desc = &seen->element->desc->basin;
    float camera_x = lens->scene->camera.center.x, pixel = 1 / (lens->pixels_per_metre * seen->stand.scale);
    pc_rect rect = pc_lens_rect(lens, box_to_draw(seen));
    pc_vec2 first = pc_lens_clip(lens, (pc_vec2){(float)rect.x, (float)rect.y});
    pc_vec2 last = pc_lens_clip(lens, (pc_vec2){(float)(rect.x + rect.width), (float)(rect.y + rect.height)});
    pc_vec2 columns = whole_pixels(seen->box.min.x, seen->box.max.x, lens->size.x);
    pc_vec2 rows = whole_pixels(seen->box.min.y, seen->box.max.y, lens->size.y);
    return (pc_basin_block){
        .quad = {first.x, first.y, last.x, last.y},
        .to_place = {pixel, -pixel, -lens->size.x / 2 * pixel, pc_stand_point_at(&seen->stand, (pc_vec2){0, 0}).y},
        .box = {basin->left - camera_x, basin->bottom, basin->right - camera_x, basin->level},
        .inside = {columns.x, rows.x, columns.y, rows.y},
        .to_wave = pc_wave_mapping(basin, row, camera_x),
        .color = pc_vec3_of_rgb(desc->liquid.color),
        .z = seen->stand.depth * lens->scene->ground.extent,
        .extinction = pc_vec3_scale(pc_vec3_of_rgb(pc_liquid_extinction(&desc->liquid)), PC_LOG2_E),
        .refraction = desc->refraction,
        .glow = pc_vec3_of_rgb(desc->liquid.glow),
        .crust = pc_clamp(
            (runniest_with_crust - pc_liquid_fluidity(&desc->liquid)) / (runniest_with_crust - fully_crusted), 0, 1),
        .texel = {1 / lens->size.x, 1 / lens->size.y},
    };
}

void pc_draw_basins(const pc_basin_layer *layer, const pc_basin_draws *draws, pc_lit_draw lit, pc_uniforms view) {
    const pc_picture *picture = lit.picture;
    pc_graph *graph = pc_picture_graph(picture);
    lit.takes_light = true;
    for (uint32_t i = 0; i < layer->count; i++) {
        const pc_seen_basin *basin = &layer->basins[i];
        const pc_basin_block block = basin_block(basin, i);
        pc_rect rect = pc_lens_rect(lit.lens, box_to_draw(basin));
        lit.draw = pc_quads_draw(picture->engine, NULL, 1);
        lit.draw.pipeline = lit.adding = draws->pipelines[i];
        lit.draw.uniforms[PC_BASIN_BLOCK_SIDE_VIEW] = view;
        lit.draw.uniforms[PC_BASIN_BLOCK_BASIN] = pc_device_push_uniforms(graph->device, &block, sizeof block);
        lit.draw.textures[PC_BASIN_SAMPLER_WAVE_MAP] = pc_bilinear_binding(picture->painter->wave_map);
        lit.draw.textures[PC_BASIN_SAMPLER_BEHIND_MAP] = pc_bilinear_binding(pc_graph_texture(graph, layer->behind));
        lit.draw.textures[PC_BASIN_SAMPLER_NOISE_MAP] = pc_noise_binding(picture);
        lit.extent = (pc_extent){box_to_draw(basin), block.z, block.z, (float)rect.width * (float)rect.height, 4};
        pc_draw_with_lamps(&lit);
        pc_draw_basin_rings(picture, basin, draws->rings, view);
    }
}
