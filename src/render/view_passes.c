// The passes of a view, live or still. They are planned when the frame ends.
#include "render/view_passes.h"

#include "frame/post.h"
#include "render/shot.h"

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

// N samples resolve detail up to the square root of N finer. The limit is where their irregular pattern would alias.
static float mip_bias_for(uint32_t samples) {
    const float sharpest = -1.5f;
    return pc_max(-0.5f * pc_log2((float)samples), sharpest);
}

static pc_shot *start_shot(const pc_view_request *request, pc_error *err) {
    pc_engine *engine = request->engine;
    pc_graph *graph = &engine->frames->graph;
    pc_target_shape shape = pc_graph_shape(graph, request->target);
    uint32_t samples = request->is_still ? request->view.samples : 1;
    pc_shot *shots = pc_arena_allocate(&graph->arena, samples, sizeof *shots, err);
    pc_scene_record *scene = shots ? pc_scene_find(engine, request->scene, err) : NULL;
    if (!scene) return NULL;
    *shots = (pc_shot){engine,
                       scene,
                       request->view,
                       .width = shape.width,
                       .height = shape.height,
                       .is_still = request->is_still,
                       .sample_count = samples,
                       .mip_bias = mip_bias_for(samples)};
    bool ok =
        pc_scene_update(engine, scene, err)
        && pc_eye_from_view(engine, scene, &request->view, (float)shape.width / (float)shape.height, &shots->eye, err)
        && pc_shot_prepare(shots, err);
    return ok ? shots : NULL;
}

static bool add_samples(pc_shot *shots, const pc_post_settings *post, pc_resource target, pc_error *err) {
    pc_still still = {.sample_count = shots->sample_count, .target = target};
    for (uint32_t i = 0; i < still.sample_count; i++) {
        pc_shot *shot = &shots[i];
        if (i) *shot = shots[i - 1];
        shot->sample = i;
        if (!pc_shot_add_passes(shot, pc_still_jitter(&still), err)
            || !pc_post_add_sample(shot->engine, post, &still, shot->frame, err))
            return false;
    }
    return true;
}

static bool plan(pc_graph *graph, const void *data, pc_error *err) {
    (void)graph;
    const pc_view_request *request = data;
    const pc_post_settings post = post_settings(&request->view);
    pc_shot *shot = start_shot(request, err);
    if (!shot) return false;
    if (request->is_still) return add_samples(shot, &post, request->target, err);
    return pc_shot_add_passes(shot, (pc_vec2){0, 0}, err)
           && pc_post_add_live(request->engine, &post, request->view.antialias, shot->frame, request->target, err);
}

bool pc_view_passes_add(const pc_view_request *request, pc_error *err) {
    return pc_graph_add_plan(&request->engine->frames->graph, plan, request, sizeof *request, err);
}
