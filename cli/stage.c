#include "stage.h"

#include "clip.h"
#include "output.h"
#include "values.h"

#include <stdio.h>
#include <string.h>

// A name comes first, so that a camera called "1" can be had.
static bool find_camera(pc_engine *engine, pc_scene scene, const settings *given, pc_node *out, pc_error *err) {
    uint32_t count = 0, index;
    for (pc_node_info info; pc_scene_camera(engine, scene, count, out, NULL); count++) {
        if (!pc_node_describe(engine, *out, &info, err)) return false;
        if (strcmp(info.name, given->model_camera) == 0) return true;
    }
    if (count == 0) return fail(err, "%s: it has no cameras", given->files[0]);
    if (parse_count(given->model_camera, 0, count - 1, &index)) return pc_scene_camera(engine, scene, index, out, err);
    return fail(err, "%s: it has no camera \"%s\"; petrichor info lists the %u that it has", given->files[0],
                given->model_camera, count);
}

// Through the file and not its descriptor, so that the flag wins over any keys. A model has no keys, and
// may lie beyond the million metres that a scene allows.
static bool set_point(pc_engine *engine, const stage *self, const char *path, pc_vec3 point, pc_vec3 *field,
                      pc_error *err) {
    char assignment[128];
    snprintf(assignment, sizeof assignment, "%s=%.9g,%.9g,%.9g", path, point.x, point.y, point.z);
    return self->info.kind == PC_SCENE_FILE_MODEL ? (*field = point, true)
                                                  : pc_scene_file_assign(engine, self->file, assignment, err);
}

static bool aim(pc_engine *engine, const settings *given, const stage *self, pc_error *err) {
    pc_view_desc *view = self->info.view;
    if (given->model_camera) {
        view->viewpoint = PC_VIEWPOINT_NODE;
        return find_camera(engine, self->info.scene, given, &view->node, err);
    }
    // Framing is done once, so that the camera stays put when things move.
    bool has_own_target = view->viewpoint == PC_VIEWPOINT_LOOK_AT;
    bool frames = view->viewpoint == PC_VIEWPOINT_FRAME || (given->has_target && !has_own_target);
    if (given->has_camera) {
        view->viewpoint = PC_VIEWPOINT_LOOK_AT;
        if (!has_own_target || given->has_target) view->target = given->has_target ? given->view.target : self->center;
        if (!set_point(engine, self, "view.position", given->view.position, &view->position, err)) return false;
    } else if (frames
               && !(given->clip ? frame_clip(engine, self, err)
                                : pc_view_frame_scene(engine, self->info.scene, view, err))) {
        return false;
    }
    return !given->has_target || set_point(engine, self, "view.target", given->view.target, &view->target, err);
}

static bool choose_variant(pc_engine *engine, const stage *self, const char *name, pc_error *err) {
    pc_node root;
    return pc_scene_root(engine, self->info.scene, &root, err) && pc_model_set_variant(engine, root, name, err);
}

static bool set_up_3d(pc_engine *engine, const settings *given, stage *self, pc_error *err) {
    pc_view_desc *view = self->info.view;
    pc_bounds bounds;
    pc_error why;
    if ((given->variant && !choose_variant(engine, self, given->variant, &why))
        || (given->clip && !choose_clip(engine, self, given->clip, &why)))
        return fail(err, "%s: %s", given->files[0], why.message);
    if (!pc_scene_bounds(engine, self->info.scene, &bounds, err)
        || (given->environment
            && !pc_environment_load(engine, given->environment, &given->loading, &view->environment, err)))
        return false;
    if (bounds.min.x > bounds.max.x)
        complain("warning: %s: it has nothing to draw", given->files[0]);
    else
        self->center = (pc_vec3){bounds.min.x / 2 + bounds.max.x / 2, bounds.min.y / 2 + bounds.max.y / 2,
                                 bounds.min.z / 2 + bounds.max.z / 2};
    return aim(engine, given, self, err);
}

static bool apply_flags(pc_engine *engine, const settings *given, pc_scene_file file, pc_error *err) {
    const pc_view_desc *view = &given->view;
    bool has_color = given->has_background && view->background == PC_BACKGROUND_COLOR;
    const struct {
        bool given;
        const char *path;
        double value;
    } flags[] = {
        {given->has_tonemap, "view.tonemap", view->tonemap},
        {given->has_exposure, "view.exposure", view->exposure},
        {view->plain, "view.plain", true},
        {given->has_samples, "view.samples", view->samples},
        {given->has_fov, "view.camera.vertical_fov", given->fov},
        {given->has_background, "view.background", view->background},
        {has_color, "view.background_color.r", view->background_color.r},
        {has_color, "view.background_color.g", view->background_color.g},
        {has_color, "view.background_color.b", view->background_color.b},
        {given->without_lighting, "view.lighting", false},
        {given->without_water, "view.water", false},
        {given->without_rain, "view.rain", false},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].given && !pc_scene_file_set(engine, file, flags[i].path, flags[i].value, err)) return false;
    return true;
}

static bool check_kind(const settings *given, pc_scene_file_kind kind, pc_error *err) {
    bool is_side = kind == PC_SCENE_FILE_SIDE;
    if (given->clip && kind != PC_SCENE_FILE_MODEL)
        return fail(err, "--clip is for models, and %s is a scene; try --set nodes.NAME.animation.clip=CLIP",
                    given->files[0]);
    if (given->variant && kind != PC_SCENE_FILE_MODEL)
        return fail(err, "--variant is for models, and %s is a scene; try --set nodes.NAME.variant=VARIANT",
                    given->files[0]);
    if (is_side && given->option_for_3d)
        return fail(err, "%s is for models and 3D scenes, and %s is a side view", given->option_for_3d,
                    given->files[0]);
    if (!is_side && given->option_for_side)
        return fail(err, "%s is for side views, and %s is in 3D", given->option_for_side, given->files[0]);
    return true;
}

bool set_stage(pc_engine *engine, const settings *given, stage *out, pc_error *err) {
    *out = (stage){0};
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = given->files[0];
    desc.loading = &given->loading;
    desc.overrides = given->overrides;
    desc.override_count = given->override_count;
    if (given->has_size) desc.width = given->view.width, desc.height = given->view.height;
    if (!pc_scene_file_load(engine, &desc, &out->file, err)) return false;
    const pc_scene_file_info *info = &out->info;
    if (pc_scene_file_describe(engine, out->file, &out->info, err) && check_kind(given, info->kind, err)
        && apply_flags(engine, given, out->file, err) && (info->side_view || set_up_3d(engine, given, out, err))) {
        out->width = info->side_view ? info->side_view->width : info->view->width;
        out->height = info->side_view ? info->side_view->height : info->view->height;
        return true;
    }
    pc_scene_file_destroy(engine, out->file);
    return false;
}

bool run_stage_to(pc_engine *engine, const stage *self, double seconds, pc_error *err) {
    enum { SECONDS_AT_ONCE = 10 };
    pc_scene_file_info now;
    if (!pc_scene_file_describe(engine, self->file, &now, err)) return false;
    uint32_t start = (uint32_t)((double)now.steps * PC_STEP), end = (uint32_t)seconds;
    bool ok = true, is_long = now.side_view && end > start + SECONDS_AT_ONCE;
    for (uint32_t second = start + SECONDS_AT_ONCE; is_long && ok && second < end; second += SECONDS_AT_ONCE) {
        show_progress("second", second, end);
        ok = pc_scene_file_run_to(engine, self->file, second, err);
    }
    if (is_long) show_progress("second", end, end);
    return ok && pc_scene_file_run_to(engine, self->file, seconds, err);
}
