// Views: the passes of a live frame and of a still.
#include "frame/post.h"
#include "render/environment.h"
#include "render/eye.h"
#include "render/scene_pass.h"
#include "scene/camera.h"
#include "scene/material.h"

#include <float.h>

enum { MOST_SAMPLES = 256, MOST_STOPS = 64 };

pc_view_desc pc_view_defaults(void) {
    return (pc_view_desc){
        .stamp = PC_STAMP,
        .width = 1280,
        .height = 720,
        .viewpoint = PC_VIEWPOINT_FRAME,
        .position = {2, 1.2f, 4},
        .up = {0, 1, 0},
        .margin = 0.1f,
        .camera = pc_camera_defaults(),
        .environment_intensity = 1,
        .background = PC_BACKGROUND_BACKDROP,
        .background_color = pc_rgb_from_hex(0x59616d),
        .tonemap = PC_TONEMAP_NEUTRAL,
        .samples = 6,
        .antialias = true,
        .bloom = 0.02f,
    };
}

static bool check_viewpoint(const pc_view_desc *view, pc_error *err) {
    if (!pc_check_range(view->viewpoint, 0, PC_VIEWPOINT_NODE, "view viewpoint", err)
        || !pc_check_range(view->margin, 0, 0.9f, "view margin", err) || !pc_check_camera(&view->camera, err))
        return false;
    if (view->viewpoint == PC_VIEWPOINT_NODE) return true;
    pc_vec3 direction = pc_vec3_subtract(view->target, view->position);
    if (!pc_vec3_is_finite(direction) || !pc_vec3_is_finite(view->up))
        return pc_fail(err, PC_ERROR_ARGUMENT, "view position, target or up is not finite");
    if (direction.x == 0 && direction.y == 0 && direction.z == 0)
        return pc_fail(err, PC_ERROR_ARGUMENT, "view position and target are the same point");
    return true;
}

static bool check_view(const pc_view_desc *view, pc_error *err) {
    return pc_check_stamp(view->stamp, "view", err) && check_viewpoint(view, err)
           && pc_check_range(view->environment_intensity, 0, FLT_MAX, "view environment_intensity", err)
           && pc_check_range(view->environment_rotation, -FLT_MAX, FLT_MAX, "view environment_rotation", err)
           && pc_check_range(view->background, 0, PC_BACKGROUND_TRANSPARENT, "view background", err)
           && pc_check_rgb(view->background_color, 1, "view background_color", err)
           && pc_check_range(view->exposure, -MOST_STOPS, MOST_STOPS, "view exposure", err)
           && pc_check_range(view->tonemap, 0, PC_TONEMAP_NONE, "view tonemap", err)
           && pc_check_range(view->bloom, 0, 1, "view bloom", err)
           && pc_check_range(view->samples, 1, MOST_SAMPLES, "view samples", err);
}

bool pc_view_frame_scene(pc_engine *engine, pc_scene scene, pc_view_desc *view, pc_error *err) {
    pc_scene_record *record = pc_scene_find(engine, scene, err);
    pc_eye eye;
    if (!record || !check_view(view, err) || !pc_check_size(engine, view->width, view->height, "view", err)
        || !pc_scene_update(engine, record, err)
        || !pc_eye_from_view(engine, record, view, (float)view->width / (float)view->height, &eye, err))
        return false;
    float distance = pc_eye_frame(engine, record, view->margin, &eye);
    if (view->viewpoint == PC_VIEWPOINT_NODE) view->up = eye.up;
    view->viewpoint = PC_VIEWPOINT_LOOK_AT;
    view->position = eye.position;
    view->target = pc_vec3_subtract(eye.position, pc_vec3_scale(eye.back, distance > 0 ? distance : 1));
    view->camera = eye.camera;
    return true;
}

static pc_post_settings post_settings(const pc_view_desc *view) {
    const float backdrop_falloff = 0.55f;
    return (pc_post_settings){
        .tonemap = view->tonemap,
        .bloom = view->plain ? 0 : view->bloom,
        .has_background = view->background == PC_BACKGROUND_BACKDROP || view->background == PC_BACKGROUND_COLOR,
        .background = view->background_color,
        .background_falloff = view->background == PC_BACKGROUND_BACKDROP ? backdrop_falloff : 0,
    };
}

static bool prepare_pass(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_resource target,
                         pc_scene_pass *pass, pc_error *err) {
    *pass = (pc_scene_pass){.engine = engine, .scene = scene, .view = *view};
    if (!pc_scene_find(engine, scene, err)) return false;
    bool needs_studio = !view->environment.generation && view->environment_intensity > 0;
    if (needs_studio && !pc_studio(engine, &pass->view.environment, err)) return false;
    pc_graph *graph = &engine->frames->graph;
    pc_target_shape frame = pc_graph_shape(graph, target), depth = frame;
    frame.format = pc_post_frame_format(engine);
    depth.format = PC_FORMAT_DEPTH;
    return pc_graph_add_target(graph, "frame", frame, &pass->frame, err)
           && pc_graph_add_target(graph, "depth", depth, &pass->depth, err);
}

bool pc_frame_add_view(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_texture target, pc_error *err) {
    const pc_post_settings post = post_settings(view);
    pc_resource output = 0;
    pc_scene_pass pass;
    bool ok = pc_frame_check_open(engine, err) && check_view(view, err)
              && pc_texture_for_drawing(engine, target, &output, err)
              && prepare_pass(engine, scene, view, output, &pass, err) && pc_scene_pass_add(&pass, err)
              && pc_post_add_live(engine, &post, view->antialias, pass.frame, output, err);
    return pc_frame_continue_if(engine, ok);
}

bool pc_scene_draw(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_texture target, pc_error *err) {
    pc_frame_begin(engine);
    return pc_frame_add_view(engine, scene, view, target, err) && pc_frame_end(engine, err);
}

// N samples resolve detail up to the square root of N finer. The limit is where their irregular pattern would alias.
static float mip_bias_for(uint32_t samples) {
    const float sharpest = -1.5f;
    return pc_max(-0.5f * pc_log2((float)samples), sharpest);
}

static bool add_still(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_texture target, pc_error *err) {
    const pc_post_settings post = post_settings(view);
    pc_still still = {.sample_count = view->samples};
    pc_scene_pass pass;
    if (!pc_texture_for_drawing(engine, target, &still.target, err)
        || !prepare_pass(engine, scene, view, still.target, &pass, err))
        return false;
    pass.mip_bias = mip_bias_for(view->samples);
    while (still.samples_done < still.sample_count) {
        pass.jitter = pc_still_jitter(&still);
        if (!pc_scene_pass_add(&pass, err) || !pc_post_add_sample(engine, &post, &still, pass.frame, err)) return false;
    }
    return true;
}

bool pc_scene_render(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_image *out, pc_error *err) {
    *out = (pc_image){0};
    pc_texture target = {0};
    pc_frame_begin(engine);
    bool ok = check_view(view, err) && pc_check_size(engine, view->width, view->height, "view", err)
              && pc_texture_create_target(engine, view->width, view->height, PC_PIXEL_SRGB8, &target, err)
              && add_still(engine, scene, view, target, err);
    ok = pc_frame_continue_if(engine, ok) && pc_frame_end(engine, err) && pc_target_to_image(engine, target, out, err);
    pc_texture_destroy(engine, target);
    return ok;
}
