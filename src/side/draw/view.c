// A side view's passes, from the scene to the post chain.
#include "frame/tiles.h"
#include "side/draw/particles.h"
#include "side/fields.h"
#include "side/scene.h"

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
                               .rain = true,
                               .post = pc_post_defaults(),
                               .tile_size = PC_USUAL_TILE};
}

static bool start_picture(pc_picture *picture, pc_side side, pc_target_shape shape, pc_crop crop, pc_error *err) {
    pc_engine *engine = picture->engine;
    picture->painter = pc_side_painter_get(engine, err);
    if (!picture->painter || !pc_texture_for_reading(engine, picture->painter->noise, &picture->noise, err)
        || !pc_side_capture(engine, side, picture->view.blend, pc_picture_arena(picture), &picture->moment, err))
        return false;
    if (!picture->view.rain) picture->moment.drop_count = picture->moment.basin_ring_count = 0;
    picture->lens =
        pc_lens_of_camera(&picture->moment.desc, shape.width, crop.whole.y > 0 ? (uint32_t)crop.whole.y : shape.height);
    picture->lens.top_left.y -= crop.corner.y / picture->lens.pixels_per_metre;
    picture->lens.size.y = (float)shape.height;
    return pc_order_elements(picture, err) && pc_light_drops(picture, err) && pc_light_particles(picture, err)
           && pc_side_shadow_pass_add(picture, err);
}

typedef struct request {
    pc_engine *engine;
    pc_side side;
    pc_side_view_desc view;
    bool is_still;
    pc_crop crop; // Always whole rows, since a lens has the camera at the middle of its width.
} request;

// `exposure` replaces the view's.
static pc_picture *add_frame(const request *asked, pc_target_shape shape, float exposure, pc_resource *frame,
                             pc_error *err) {
    pc_graph *graph = &asked->engine->frames->graph;
    pc_picture *picture = pc_arena_allocate(&graph->arena, 1, sizeof *picture, err);
    if (!picture) return NULL;
    *picture = (pc_picture){.engine = asked->engine, .view = asked->view};
    picture->view.exposure = exposure;
    shape.format = pc_post_frame_format(asked->engine);
    bool ok = start_picture(picture, asked->side, shape, asked->crop, err)
              && (!asked->view.water || pc_side_water_passes_add(picture, err))
              && pc_graph_add_target(graph, "frame", shape, frame, err)
              && pc_world_pass_add(picture, &picture->lens, *frame, err);
    return ok ? picture : NULL;
}

typedef struct metering {
    pc_engine *engine;
    pc_side side;
    pc_resource frame;
    float exposure;
} metering;

// It is planned when the frame ends, since the scene and its meter may be destroyed before that.
static bool plan_metering(pc_graph *graph, const void *data, pc_error *err) {
    (void)graph;
    const metering *asked = data;
    pc_side_record *scene = pc_side_find(asked->engine, asked->side, NULL);
    return !scene || pc_meter_passes_add(asked->engine, &scene->meter, asked->frame, asked->exposure, err);
}

static bool add_view(const request *asked, pc_texture target, pc_error *err) {
    pc_engine *engine = asked->engine;
    const pc_side_view_desc *view = &asked->view;
    pc_side_record *scene = pc_side_find(engine, asked->side, err);
    pc_resource output = 0;
    if (!scene || !pc_texture_for_drawing(engine, target, &output, err)) return false;
    bool adapts = view->post.auto_exposure.enabled && !asked->is_still;
    metering drawn = {engine, asked->side, .exposure = view->exposure};
    if (adapts)
        drawn.exposure +=
            pc_meter_adapt(engine, &scene->meter, &view->post.auto_exposure, (double)scene->steps * PC_STEP);
    const pc_picture *picture =
        add_frame(asked, pc_graph_shape(&engine->frames->graph, output), drawn.exposure, &drawn.frame, err);
    if (!picture || (adapts && !pc_graph_add_plan(&engine->frames->graph, plan_metering, &drawn, sizeof drawn, err)))
        return false;
    pc_post_settings post = {.tonemap = view->tonemap,
                             .bloom = view->plain ? 0 : view->bloom,
                             .looks = &view->post,
                             .plain = view->plain,
                             .time = picture->moment.seconds,
                             .crop = asked->crop};
    const request whole = {engine, asked->side, *view, .is_still = true};
    if (post.crop.whole.y > 0 && post.bloom > 0
        && !add_frame(&whole, pc_overview_shape(post.crop), drawn.exposure, &post.overview, err))
        return false;
    return pc_post_add_live(engine, &post, false, drawn.frame, output, err);
}

static bool check_view(const pc_side_view_desc *view, pc_error *err) {
    return pc_check_stamp(view->stamp, "side_view", err)
           && pc_fields_check(&pc_side_view_fields, view, "side view", err) && pc_post_check(&view->post, err);
}

bool pc_frame_add_side_view(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_texture target,
                            pc_error *err) {
    const request asked = {engine, side, *view, .is_still = false};
    return pc_frame_continue_if(
        engine, pc_frame_check_open(engine, err) && check_view(view, err) && add_view(&asked, target, err), err);
}

bool pc_side_draw(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_texture target, pc_error *err) {
    pc_frame_begin(engine);
    return pc_frame_add_side_view(engine, side, view, target, err) && pc_frame_end(engine, err);
}

static bool add_trial(void *user, pc_target_shape shape, float exposure, pc_meter *meter, pc_error *err) {
    const request *asked = user;
    pc_resource frame;
    return add_frame(asked, shape, exposure, &frame, err)
           && pc_meter_passes_add(asked->engine, meter, frame, exposure, err);
}

static bool settle_exposure(request *asked, pc_error *err) {
    pc_side_view_desc *view = &asked->view;
    float stops;
    if (!view->post.auto_exposure.enabled) return true;
    if (!pc_meter_settle(asked->engine, &view->post.auto_exposure, view->width, view->height, add_trial, asked, &stops,
                         err))
        return false;
    view->exposure += pc_side_find(asked->engine, asked->side, NULL)->meter.reported = stops;
    pc_frame_begin(asked->engine);
    return true;
}

static bool add_tile(void *user, pc_crop crop, pc_texture target, pc_error *err) {
    request *asked = user;
    asked->crop = crop;
    return add_view(asked, target, err);
}

bool pc_side_render(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_image *out, pc_error *err) {
    *out = (pc_image){0};
    request asked = {engine, side, *view, .is_still = true};
    pc_frame_begin(engine);
    bool ok = check_view(view, err) && pc_check_size(engine, view->width, view->height, "side view", err)
              && settle_exposure(&asked, err);
    const pc_tiled_still tiled = {view->width, view->height, view->tile_size, true, add_tile, &asked};
    return pc_frame_continue_if(engine, ok, err) && pc_still_draw(engine, &tiled, out, err);
}

bool pc_side_auto_exposure(pc_engine *engine, pc_side side, float *out, pc_error *err) {
    const pc_side_record *scene = pc_side_find(engine, side, err);
    *out = scene ? scene->meter.reported : 0;
    return scene;
}
