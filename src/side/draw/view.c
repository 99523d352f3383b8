// A side view's passes, from the scene to the post chain. A still is a live frame that is read back.
#include "frame/post.h"
#include "side/draw/particles.h"
#include "side/fields.h"

pc_side_view_desc pc_side_view_defaults(void) {
    return (pc_side_view_desc){.stamp = PC_STAMP,
                               .width = 1280,
                               .height = 720,
                               .blend = 1,
                               .tonemap = PC_TONEMAP_NEUTRAL,
                               .bloom = 0.05f,
                               .shutter = 0.05f,
                               .lighting = true,
                               .water = true,
                               .rain = true};
}

static bool start_picture(pc_picture *picture, pc_side side, pc_target_shape shape, pc_error *err) {
    pc_engine *engine = picture->engine;
    picture->painter = pc_side_painter_get(engine, err);
    if (!picture->painter || !pc_texture_for_reading(engine, picture->painter->noise, &picture->noise, err)
        || !pc_side_capture(engine, side, picture->view.blend, pc_picture_arena(picture), &picture->moment, err))
        return false;
    if (!picture->view.rain) picture->moment.drop_count = picture->moment.basin_ring_count = 0;
    picture->lens = pc_lens_of_camera(&picture->moment.desc, shape.width, shape.height);
    return pc_order_elements(picture, err) && pc_light_drops(picture, err) && pc_light_particles(picture, err)
           && pc_add_shadow_pass(picture, err);
}

static bool add_view(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_texture target, pc_error *err) {
    pc_graph *graph = &engine->frames->graph;
    pc_resource output = 0, frame = 0;
    if (!pc_texture_for_drawing(engine, target, &output, err)) return false;
    pc_picture *picture = pc_arena_allocate(&graph->arena, 1, sizeof *picture, err);
    if (!picture) return false;
    *picture = (pc_picture){.engine = engine, .view = *view};
    pc_target_shape shape = pc_graph_shape(graph, output);
    shape.format = pc_post_frame_format(engine);
    const pc_post_settings post = {.tonemap = view->tonemap, .bloom = view->plain ? 0 : view->bloom};
    return start_picture(picture, side, shape, err) && (!view->water || pc_add_water_passes(picture, err))
           && pc_graph_add_target(graph, "frame", shape, &frame, err)
           && pc_add_world_pass(picture, &picture->lens, frame, err)
           && pc_post_add_live(engine, &post, false, frame, output, err);
}

static bool check_view(const pc_side_view_desc *view, pc_error *err) {
    return pc_check_stamp(view->stamp, "side_view", err)
           && pc_fields_check(&pc_side_view_fields, view, "side view", err);
}

bool pc_frame_add_side_view(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_texture target,
                            pc_error *err) {
    return pc_frame_continue_if(engine, pc_frame_check_open(engine, err) && check_view(view, err)
                                            && add_view(engine, side, view, target, err));
}

bool pc_side_draw(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_texture target, pc_error *err) {
    pc_frame_begin(engine);
    return pc_frame_add_side_view(engine, side, view, target, err) && pc_frame_end(engine, err);
}

bool pc_side_render(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_image *out, pc_error *err) {
    *out = (pc_image){0};
    pc_texture target = {0};
    pc_frame_begin(engine);
    bool ok = check_view(view, err) && pc_check_size(engine, view->width, view->height, "side view", err)
              && pc_texture_create_target(engine, view->width, view->height, PC_PIXEL_SRGB8, &target, err);
    ok = pc_frame_continue_if(engine, ok) && pc_side_draw(engine, side, view, target, err)
         && pc_target_to_image(engine, target, out, err);
    pc_texture_destroy(engine, target);
    return ok;
}
