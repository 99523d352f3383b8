// The elements, their glows, the water and the rain, drawn through one lens: the frame's or a mirror's. Basins cut
// the frame's into several passes, each of which starts with the basins that cover the one before.
#include "frame/post.h"
#include "side/draw/basins.h"
#include "side/draw/cell_indices.h"
#include "side/draw/particles.h"

#include "card_shader.h"
#include "glow_shader.h"

enum {
    COVER_BITS = 2,     // Of a pipeline's state. The kind of its texels lies above them.
    NOISE_PERIOD = 256, // As in shaders/side/frame.glsl.
};

typedef struct world_pass {
    const pc_picture *picture;
    const pc_lens *lens;
    const pc_basin_layer *basins; // NULL for the first pass.
    uint32_t first_turn, end_turn;
    pc_drawing drawing;
    pc_streak *streaks;
    uint32_t streak_count;
    pc_particle_batch particles;
} world_pass;

// ---- Recording

static bool shows(const pc_lens *lens, const pc_posed_element *element) {
    return element->seen != (lens->mirrors ? PC_SEEN_DIRECTLY : PC_SEEN_IN_WATER);
}

static bool body_shows(const pc_lens *lens, const pc_posed_element *element) {
    if (element->desc->water.enabled || element->basin) return false;
    return !lens->mirrors || (!element->flat && (element->reflectable || element->desc->emission > 0));
}

static bool draw_turn(const pc_picture *picture, const pc_lens *lens, uint32_t turn, pc_error *err) {
    const pc_posed_element *element = picture->turns[turn].element;
    float z = pc_turn_z(picture, (float)turn);
    if (!element) return lens->mirrors || pc_draw_ground(picture, z, err);
    for (uint32_t i = 0; !lens->mirrors && i < picture->water_count; i++) {
        const pc_look look = {.kind = PC_LOOK_WATER, .cover = PC_COVER_BLENDED, .water = i};
        if (picture->waters[i].turn == turn
            && !pc_canvas_end_piece(&picture->painter->canvas, &look, picture->waters[i].extent, false, err))
            return false;
    }
    if (!shows(lens, element)) return true;
    if (body_shows(lens, element) && !pc_draw_element(picture, element, z, err))
        return *element->desc->name ? pc_fail_within(err, "element \"%s\"", element->desc->name) : false;
    return pc_draw_glow(picture, element, z, err);
}

static bool record(world_pass *pass, bool is_last, pc_error *err) {
    const pc_picture *picture = pass->picture;
    pc_canvas *canvas = &picture->painter->canvas;
    pc_canvas_start(canvas, pass->lens);
    for (uint32_t turn = pass->first_turn; turn < pass->end_turn; turn++)
        if (!draw_turn(picture, pass->lens, turn, err)) return false;
    if (!pc_canvas_finish(canvas, pc_picture_arena(picture), &pass->drawing, err)) return false;
    if (!is_last) return true;
    pass->streaks = pc_arena_allocate(pc_picture_arena(picture), picture->moment.drop_count, sizeof(pc_streak), err);
    if (pass->streaks) pass->streak_count = pc_make_streaks(picture, pass->lens, pass->streaks);
    return pass->streaks && pc_record_particles(picture, pass->lens, &pass->particles, err);
}

// ---- Running

static void describe_card(uint32_t state, pc_pipeline_desc *desc) {
    pc_cover cover = state & ((1 << COVER_BITS) - 1);
    pc_describe_card_vertex(desc);
    if (desc->shader == &pc_card_shader) desc->constants[PC_CARD_CONSTANT_TEXEL_KIND] = state >> COVER_BITS;
    desc->depth_compare = PC_COMPARE_LESS_EQUAL;
    desc->depth_write = cover != PC_COVER_BLENDED;
    if (cover != PC_COVER_OPAQUE) desc->blend = pc_blend_over();
}

// A draw's own pipeline, and the one with which it adds more lamps.
typedef struct pipeline_pair {
    pc_device_pipeline *first, *adding;
} pipeline_pair;

static bool takes_light(const pc_look *look) {
    return look->kind == PC_LOOK_CARD && look->features & pc_feature(PC_CARD_CONSTANT_IS_LIT, true);
}

static bool find_pipelines(const pc_picture *picture, const pc_look *look, pipeline_pair *out, pc_error *err) {
    pc_pipelines *pipelines = &picture->engine->frames->pipelines;
    pc_pipeline_key key = {look->kind == PC_LOOK_GLOW ? &pc_glow_shader : &pc_card_shader, look->features,
                           look->cover | look->texel_kind << COVER_BITS, describe_card};
    if (look->kind == PC_LOOK_WATER) key = pc_water_pipeline(picture, &picture->waters[look->water]);
    out->first = out->adding = pc_pipelines_get(pipelines, key, err);
    if (out->first && look->cover == PC_COVER_OPAQUE && picture->moment.shine_count > PC_LAMPS_IN_A_LIST) {
        key.features |= pc_feature(PC_CARD_CONSTANT_IS_BLENDED, true);
        key.state |= PC_COVER_BLENDED;
        out->adding = pc_pipelines_get(pipelines, key, err);
    }
    return out->adding;
}

static pc_side_view_block view_block(const pc_picture *picture) {
    const pc_side_desc *scene = &picture->moment.desc;
    pc_rgb night = picture->view.lighting ? pc_night_light(&scene->night) : (pc_rgb){1, 1, 1};
    return (pc_side_view_block){.night = pc_vec3_of_rgb(night),
                                .exposure = pc_exp2(picture->view.exposure),
                                .eye = {0, scene->ground.eye_height, scene->ground.extent + scene->ground.nearest},
                                .tonemap = picture->view.tonemap,
                                .sky = pc_vec3_of_rgb(scene->sky),
                                .noise_x = fmodf(scene->camera.center.x, NOISE_PERIOD),
                                .noise_phase = (float)fmod(picture->moment.seconds, NOISE_PERIOD)};
}

static void bind_maps(const pc_picture *picture, const pc_look *look, pc_draw *draw) {
    static const uint32_t units[] = {PC_CARD_SAMPLER_COLOR_MAP, PC_CARD_SAMPLER_NORMAL_MAP,
                                     PC_CARD_SAMPLER_EMISSIVE_MAP};
    pc_filter filter = look->pixelated ? PC_FILTER_NEAREST : PC_FILTER_LINEAR;
    const pc_sampling sampling = {filter,         filter,         look->pixelated ? PC_MIP_NONE : PC_MIP_LINEAR,
                                  PC_WRAP_REPEAT, PC_WRAP_REPEAT, 1};
    for (size_t i = 0; i < PC_COUNT_OF(units); i++)
        draw->textures[units[i]] = (pc_texture_binding){
            .texture = pc_graph_texture(pc_picture_graph(picture), look->maps[i]), .sampling = sampling};
    draw->textures[PC_CARD_SAMPLER_NOISE_MAP] = pc_noise_binding(picture);
}

static void aim_at(const pc_card_draw *cards, pc_lit_draw *lit) {
    lit->draw.first = cards->first_index;
    lit->draw.count = cards->index_count;
    lit->extent = cards->extent;
    lit->takes_light = takes_light(&cards->look);
}

// Returns the cells of each draw.
static pc_cell_indices *upload_cards(const world_pass *pass, pc_lit_draw *lit, pc_error *err) {
    pc_arena *arena = pc_picture_arena(pass->picture);
    pc_drawing drawing = pass->drawing;
    pc_cell_indices *cells = pc_arena_allocate(arena, drawing.draw_count, sizeof *cells, err);
    if (!cells) return NULL;
    for (uint32_t i = 0; i < drawing.draw_count; i++) {
        aim_at(&drawing.draws[i], lit);
        if (!pc_sort_into_cells(lit, &drawing, &cells[i], err)) return NULL;
    }
    bool ok = pc_append_cell_indices(arena, cells, &drawing, err)
              && pc_upload_drawing(pass->picture, &drawing, &lit->draw, err);
    return ok ? cells : NULL;
}

static void draw_cards(const world_pass *pass, const pc_card_draw *cards, pipeline_pair pipelines, pc_lit_draw lit) {
    const pc_picture *picture = pass->picture;
    lit.draw.pipeline = pipelines.first;
    lit.adding = pipelines.adding;
    aim_at(cards, &lit);
    if (cards->look.kind == PC_LOOK_WATER) {
        pc_water_bind(picture, &picture->waters[cards->look.water], &lit.draw);
        lit.takes_light = picture->waters[cards->look.water].rings;
    } else {
        bind_maps(picture, &cards->look, &lit.draw);
    }
    pc_draw_with_lamps(&lit);
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const world_pass *pass = data;
    const pc_picture *picture = pass->picture;
    const pc_drawing *drawing = &pass->drawing;
    pc_lit_draw lit = {picture, pass->lens,
                       .room = pc_arena_allocate(&graph->arena, picture->moment.shine_count, sizeof *lit.room, err)};
    pipeline_pair *pipelines = pc_arena_allocate(&graph->arena, drawing->draw_count, sizeof *pipelines, err);
    pc_draw rain, particles;
    pc_basin_draws basins;
    const pc_cell_indices *cells = lit.room && pipelines ? upload_cards(pass, &lit, err) : NULL;
    if (!cells || !pc_upload_streaks(picture, pass->streaks, pass->streak_count, &rain, err)
        || !pc_upload_particles(picture, &pass->particles, &particles, err)
        || (pass->basins && !pc_upload_basins(picture, pass->basins, &basins, err)))
        return false;
    for (uint32_t i = 0; i < drawing->draw_count; i++)
        if (!find_pipelines(picture, &drawing->draws[i].look, &pipelines[i], err)) return false;

    pc_graph_begin_pass(graph);
    const pc_side_view_block block = view_block(picture);
    const pc_uniforms view = pc_device_push_uniforms(graph->device, &block, sizeof block);
    lit.draw.uniforms[PC_CARD_BLOCK_SIDE_VIEW] = view;
    if (pass->basins) pc_draw_basins(pass->basins, &basins, lit, view);
    for (uint32_t i = 0; i < drawing->draw_count; i++) {
        lit.ranges = cells[i].ranges;
        draw_cards(pass, &drawing->draws[i], pipelines[i], lit);
    }
    pc_draw_quads(picture, pass->lens, particles, view);
    pc_draw_quads(picture, pass->lens, rain, view);
    return true;
}

// ---- Declaring

static pc_resource *list_reads(const world_pass *pass, uint32_t *count, pc_error *err) {
    enum { MAX_FOR_A_DRAW = 4 + PC_MAX_SMEARS };
    const pc_drawing *drawing = &pass->drawing;
    pc_resource *reads = pc_arena_allocate(pc_picture_arena(pass->picture),
                                           3 + (size_t)drawing->draw_count * MAX_FOR_A_DRAW, sizeof *reads, err);
    if (!reads) return NULL;
    pc_resource *next = reads;
    *next++ = pass->picture->noise;
    if (pass->basins) *next++ = pass->basins->behind;
    if (pass->picture->shadow_map) *next++ = pass->picture->shadow_map;
    for (const pc_card_draw *draw = drawing->draws; draw < drawing->draws + drawing->draw_count; draw++) {
        for (size_t i = 0; i < PC_COUNT_OF(draw->look.maps); i++)
            if (draw->look.maps[i]) *next++ = draw->look.maps[i];
        if (draw->look.kind != PC_LOOK_WATER) continue;
        const pc_water_group *water = &pass->picture->waters[draw->look.water];
        *next++ = water->maps[0], *next++ = water->maps[1], *next++ = water->rings, *next++ = water->mirror;
        for (uint32_t i = 0; i < water->smear_count; i++) *next++ = water->smears[i];
    }
    *count = (uint32_t)(next - reads);
    return reads;
}

// An 8-bit frame holds what a display would show, which for a sky is near enough to its clipped colour.
static pc_vec4 sky_color(const pc_picture *picture) {
    const pc_rgb sky = pc_rgb_scale(picture->moment.desc.sky, pc_exp2(picture->view.exposure));
    return pc_post_flat_color(picture->engine, (pc_rgba){pc_min(sky.r, PC_HALF_MAX), pc_min(sky.g, PC_HALF_MAX),
                                                         pc_min(sky.b, PC_HALF_MAX), 1});
}

static bool add_pass(world_pass *data, bool is_last, pc_resource target, pc_resource depth, pc_error *err) {
    const pc_picture *picture = data->picture;
    const pc_vec4 sky = sky_color(picture);
    pc_load load = data->basins ? PC_LOAD_KEEP : PC_LOAD_CLEAR;
    pc_graph_pass pass = {
        .name = data->lens->mirrors ? "mirror"
                : data->basins      ? "basins"
                                    : "world",
        .color_count = 1,
        .colors = {{target, load, .clear = {sky.x, sky.y, sky.z, sky.w}}},
        .depth = {depth, load, .clear = {1}},
        .run = run,
        .data = data,
        .data_size = sizeof *data,
    };
    if (!record(data, is_last, err)) return false;
    pass.reads = list_reads(data, &pass.read_count, err);
    return pass.reads && pc_graph_add_pass(pc_picture_graph(picture), &pass, err);
}

bool pc_world_pass_add(pc_picture *picture, const pc_lens *lens, pc_resource target, pc_error *err) {
    pc_graph *graph = pc_picture_graph(picture);
    pc_target_shape shape = pc_graph_shape(graph, target);
    shape.format = PC_FORMAT_DEPTH;
    pc_resource depth = 0;
    if (!pc_graph_add_target(graph, "depth", shape, &depth, err)) return false;
    uint32_t cursor = picture->view.water && !lens->mirrors ? 0 : picture->turn_count;
    for (world_pass pass = {picture, .lens = lens};;) {
        pc_basin_layer *next = pc_arena_allocate(&graph->arena, 1, sizeof *next, err);
        if (!next) return false;
        pc_find_basin_layer(picture, &cursor, next);
        pass.end_turn = next->turn;
        if (!add_pass(&pass, !next->count, target, depth, err)) return false;
        if (!next->count) return true;
        if (!pc_basin_copy_pass_add(picture, next, target, err) || !pc_record_basin_rings(picture, next, err))
            return false;
        pass = (world_pass){picture, lens, next, .first_turn = next->turn};
    }
}
