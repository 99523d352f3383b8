// The public functions that draw a view, live or as a still.
#include "frame/post.h"
#include "render/aids/aids.h"
#include "render/probes/probes.h"
#include "render/settings.h"
#include "render/view_passes.h"

bool pc_view_frame_scene(pc_engine *engine, pc_scene scene, pc_view_desc *view, pc_error *err) {
    pc_scene_record *record = pc_scene_find(engine, scene, err);
    pc_eye eye;
    if (!record || !pc_check_view(view, err) || !pc_check_still_size(view, err) || !pc_scene_update(engine, record, err)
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

static bool check_corners(const pc_inset *inset, pc_error *err) {
    return pc_check_range(inset->min.x, 0, 1, "min.x", err)
           && pc_check_range(inset->max.x, inset->min.x, 1, "max.x", err)
           && pc_check_range(inset->min.y, 0, 1, "min.y", err)
           && pc_check_range(inset->max.y, inset->min.y, 1, "max.y", err);
}

static bool stack_inset(pc_engine *engine, pc_inset inset, pc_view_stack *stack, pc_error *err) {
    if (stack->count > PC_MAX_INSETS) return pc_fail(err, PC_ERROR_ARGUMENT, "there are more than %d", PC_MAX_INSETS);
    pc_view_desc view = inset.view ? *inset.view : stack->panes[stack->count - 1].view;
    if (!inset.view) {
        view.background = PC_BACKGROUND_TRANSPARENT;
        view.inset = (pc_inset){0};
    }
    stack->panes[stack->count++] = (pc_view_pane){inset.scene, view, inset.min, inset.max};
    pc_picks_claim(engine, inset.scene);
    return pc_check_view(&view, err) && check_corners(&inset, err) && pc_scene_find(engine, inset.scene, err);
}

static bool stack_views(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_view_stack *stack,
                        pc_error *err) {
    if (!stack_inset(engine, (pc_inset){scene, view, .max = {1, 1}}, stack, err)) return false;
    for (const pc_inset *inset; (inset = &stack->panes[stack->count - 1].view.inset)->scene.generation;)
        if (!stack_inset(engine, *inset, stack, err)) return pc_fail_within(err, "view inset");
    return true;
}

bool pc_frame_add_view(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_texture target, pc_error *err) {
    pc_error own;
    if (!err) err = &own; // Picks that wait on this frame are told why it failed.
    pc_view_request request = {.engine = engine};
    bool ok = stack_views(engine, scene, view, &request.stack, err) && pc_frame_check_open(engine, err)
              && pc_texture_for_drawing(engine, target, &request.target, err) && pc_view_passes_add(&request, err);
    return pc_frame_continue_if(engine, ok, err);
}

bool pc_scene_draw(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_texture target, pc_error *err) {
    pc_frame_begin(engine);
    return pc_frame_add_view(engine, scene, view, target, err) && pc_frame_end(engine, err);
}

// From the last pane to the first, so that of several views of a scene the outermost decides, as in a live frame.
static bool capture_probes(const pc_view_request *request, pc_error *err) {
    const pc_view_pane *panes = request->stack.panes;
    for (uint32_t i = request->stack.count; i-- > 0;)
        if (!pc_probes_capture_all(request->engine, panes[i].scene, &panes[i].view, err)) return false;
    return true;
}

static bool settle_exposure(pc_view_request *request, pc_error *err) {
    const pc_view_pane *first = &request->stack.panes[0];
    const pc_auto_exposure *settings = &first->view.post.auto_exposure;
    if (!settings->enabled) return true;
    if (!pc_meter_settle(request->engine, settings, first->view.width, first->view.height, pc_view_trial_add, request,
                         &request->settled_stops, err))
        return false;
    pc_scene_find(request->engine, first->scene, NULL)->meter.reported = request->settled_stops;
    pc_frame_begin(request->engine);
    return true;
}

static bool add_tile(void *user, pc_crop crop, pc_texture target, pc_error *err) {
    pc_view_request *request = user;
    request->crop = crop;
    return pc_texture_for_drawing(request->engine, target, &request->target, err) && pc_view_passes_add(request, err);
}

bool pc_scene_render(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_image *out, pc_error *err) {
    pc_error own;
    if (!err) err = &own;
    *out = (pc_image){0};
    pc_view_request request = {.engine = engine, .is_still = true};
    pc_frame_begin(engine);
    bool ok = stack_views(engine, scene, view, &request.stack, err) && pc_check_still_size(view, err)
              && capture_probes(&request, err) && settle_exposure(&request, err);
    const pc_tiled_still tiled = {view->width, view->height, view->tile_size, false, add_tile, &request};
    return pc_frame_continue_if(engine, ok, err) && pc_still_draw(engine, &tiled, out, err);
}

bool pc_scene_auto_exposure(pc_engine *engine, pc_scene scene, float *out, pc_error *err) {
    const pc_scene_record *record = pc_scene_find(engine, scene, err);
    *out = record ? record->meter.reported : 0;
    return record;
}
