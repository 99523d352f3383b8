#include "render/view_passes.h"

#include "frame/fullscreen_pass.h"
#include "frame/post.h"
#include "render/aids/aids.h"
#include "render/probes/probes.h"

#include "inset_shader.h"

// The shots of a view or of one of its insets: one for each sample.
typedef struct pane {
    pc_shot *shots;
    pc_rect area; // In the whole picture.
} pane;

typedef struct view_plan {
    const pc_view_request *request;
    pc_target_shape shape;
    uint32_t sample_count;
    float stops;   // Added to every exposure.
    bool has_aids; // A trial for the meter has none.
    pc_crop crop;
    pane panes[1 + PC_MAX_INSETS];
} view_plan;

static bool is_filled(pc_background background) {
    return background == PC_BACKGROUND_BACKDROP || background == PC_BACKGROUND_COLOR;
}

static pc_post_settings post_settings(const pc_view_desc *view) {
    const float backdrop_falloff = 0.55f;
    return (pc_post_settings){
        .tonemap = view->tonemap,
        .bloom = view->plain ? 0 : view->bloom,
        .has_background = is_filled(view->background),
        .background = view->background_color,
        .background_falloff = view->background == PC_BACKGROUND_BACKDROP ? backdrop_falloff : 0,
        .looks = &view->post,
        .plain = view->plain,
        .time = view->time,
    };
}

// N samples resolve detail up to the square root of N finer. The limit is where their irregular pattern would alias.
static float mip_bias_for(uint32_t samples) {
    const float sharpest = -1.5f;
    return pc_max(-0.5f * pc_log2((float)samples), sharpest);
}

static pc_rect pixels_between(pc_vec2 min, pc_vec2 max, const view_plan *plan) {
    bool is_tile = plan->crop.whole.x > 0;
    float width = is_tile ? plan->crop.whole.x : (float)plan->shape.width;
    float height = is_tile ? plan->crop.whole.y : (float)plan->shape.height;
    int32_t left = (int32_t)roundf(min.x * width), top = (int32_t)roundf(min.y * height);
    return (pc_rect){left, top, (int32_t)pc_max(roundf(max.x * width) - (float)left, 1),
                     (int32_t)pc_max(roundf(max.y * height) - (float)top, 1)};
}

// In a tile, even an inset's shot has the tile's size and place.
static void crop_to_tile(pc_shot *shot, const view_plan *plan, pc_rect area) {
    shot->width = plan->shape.width;
    shot->height = plan->shape.height;
    shot->crop = (pc_crop){{(float)area.width, (float)area.height},
                           {plan->crop.corner.x - (float)area.x, plan->crop.corner.y - (float)area.y}};
}

static bool start_pane(view_plan *plan, uint32_t index, pc_error *err) {
    pc_engine *engine = plan->request->engine;
    const pc_view_stack *stack = &plan->request->stack;
    pc_rect area = pixels_between(stack->panes[index].min, stack->panes[index].max, plan);
    pc_shot *shot = pc_arena_allocate(&engine->frames->graph.arena, plan->sample_count, sizeof *shot, err);
    pc_scene_record *scene = shot ? pc_scene_find(engine, stack->panes[index].scene, err) : NULL;
    if (!scene) return false;
    plan->panes[index] = (pane){shot, area};
    *shot = (pc_shot){engine,
                      scene,
                      stack->panes[index].view,
                      .width = (uint32_t)area.width,
                      .height = (uint32_t)area.height,
                      .is_still = plan->request->is_still,
                      .sample_count = plan->sample_count,
                      .mip_bias = mip_bias_for(plan->sample_count)};
    shot->view.exposure += plan->stops;
    if (plan->crop.whole.x > 0) crop_to_tile(shot, plan, area);
    if (!pc_scene_update(engine, scene, err)
        || !pc_eye_from_view(engine, scene, &shot->view, (float)area.width / (float)area.height, &shot->eye, err)
        || (!shot->is_still && !pc_probe_passes_add(shot, err)) || !pc_shot_prepare(shot, err))
        return false;
    if (plan->has_aids) pc_lines_fit_depth(shot);
    return true;
}

// The part of a tile that its picture covers.
static pc_rect covered_by(const pc_shot *shot) {
    int32_t x = -(int32_t)shot->crop.corner.x, y = -(int32_t)shot->crop.corner.y;
    int32_t left = pc_max_i32(x, 0), top = pc_max_i32(y, 0);
    return (pc_rect){left, top, pc_min_i32(x + (int32_t)shot->crop.whole.x, (int32_t)shot->width) - left,
                     pc_min_i32(y + (int32_t)shot->crop.whole.y, (int32_t)shot->height) - top};
}

static bool lay_over(const pc_shot *shot, pc_rect area, pc_resource frame, pc_error *err) {
    bool is_tile = shot->crop.whole.x > 0;
    const pc_vec2 corner = is_tile ? (pc_vec2){0, 0} : (pc_vec2){(float)area.x, (float)area.y};
    if (is_tile) area = covered_by(shot);
    if (area.width <= 0 || area.height <= 0) return true;
    pc_rgb color = shot->view.background_color;
    const pc_inset_block block = {
        .background =
            pc_post_flat_color(shot->engine, (pc_rgba){color.r, color.g, color.b, is_filled(shot->view.background)}),
        .corner = corner};
    const pc_fullscreen_pass pass = {.name = "inset",
                                     .key.shader = &pc_inset_shader,
                                     .target = frame,
                                     .blends = true,
                                     .scissor = &area,
                                     .inputs[PC_INSET_SAMPLER_FRAME] = shot->frame,
                                     .block = &block,
                                     .block_size = sizeof block};
    return pc_fullscreen_pass_add(shot->engine, pass, err);
}

// Fills the first pane's frame. The meter, which may be NULL, sees that scene alone.
static bool add_sample(view_plan *plan, uint32_t sample, pc_vec2 jitter, pc_meter *meter, pc_error *err) {
    for (uint32_t i = 0; i == 0 || (plan->has_aids && i < plan->request->stack.count); i++) {
        if (!sample && !start_pane(plan, i, err)) return false;
        pc_rect area = plan->panes[i].area;
        pc_shot *shot = &plan->panes[i].shots[sample];
        if (sample) *shot = shot[-1];
        shot->sample = sample;
        if (!pc_shot_add_passes(shot, jitter, err)
            || (meter && !i && !pc_meter_passes_add(shot->engine, meter, shot->frame, shot->view.exposure, err))
            || (plan->has_aids
                && !(pc_pick_passes_add(shot, area.x, area.y, err) && pc_xray_passes_add(shot, err)
                     && pc_line_pass_add(shot, err)))
            || (i && !lay_over(shot, area, plan->panes[0].shots->frame, err)))
            return false;
    }
    return true;
}

static bool add_overview(const pc_view_request *request, pc_resource *out, pc_error *err) {
    view_plan plan = {request, pc_overview_shape(request->crop), 1, .stops = request->settled_stops};
    if (!add_sample(&plan, 0, (pc_vec2){0, 0}, NULL, err)) return false;
    *out = plan.panes[0].shots->frame;
    return true;
}

static bool plan_still(pc_graph *graph, const void *data, pc_error *err) {
    const pc_view_request *request = data;
    const pc_view_desc *view = &request->stack.panes[0].view;
    pc_post_settings post = post_settings(view);
    post.crop = request->crop;
    if (post.crop.whole.x > 0 && post.bloom > 0 && !add_overview(request, &post.overview, err)) return false;
    view_plan plan = {request,          pc_graph_shape(graph, request->target),
                      view->samples,    request->settled_stops,
                      .has_aids = true, .crop = request->crop};
    pc_still still = {.sample_count = view->samples, .target = request->target};
    for (uint32_t i = 0; i < still.sample_count; i++)
        if (!add_sample(&plan, i, pc_still_jitter(&still), NULL, err)
            || !pc_post_add_sample(request->engine, &post, &still, plan.panes[0].shots->frame, err))
            return false;
    return true;
}

static bool plan_live(pc_graph *graph, const void *data, pc_error *err) {
    const pc_view_request *request = data;
    const pc_view_desc *view = &request->stack.panes[0].view;
    const pc_post_settings post = post_settings(view);
    pc_scene_record *scene = pc_scene_find(request->engine, request->stack.panes[0].scene, err);
    if (!scene) return false;
    pc_meter *meter = view->post.auto_exposure.enabled ? &scene->meter : NULL;
    float stops = meter ? pc_meter_adapt(request->engine, meter, &view->post.auto_exposure, view->time) : 0;
    view_plan plan = {request, pc_graph_shape(graph, request->target), 1, stops, .has_aids = true};
    return add_sample(&plan, 0, (pc_vec2){0, 0}, meter, err)
           && pc_post_add_live(request->engine, &post, view->antialias, plan.panes[0].shots->frame, request->target,
                               err);
}

bool pc_view_passes_add(const pc_view_request *request, pc_error *err) {
    return pc_graph_add_plan(&request->engine->frames->graph, request->is_still ? plan_still : plan_live, request,
                             sizeof *request, err);
}

// A trial's frame ends at once, so its passes are added now and need no plan.
bool pc_view_trial_add(void *request, pc_target_shape shape, float exposure, pc_meter *meter, pc_error *err) {
    const pc_view_request *still = request;
    view_plan plan = {still, shape, 1, .stops = exposure - still->stack.panes[0].view.exposure};
    return add_sample(&plan, 0, (pc_vec2){0, 0}, meter, err);
}
