#include "stage.h"

#include "aim.h"
#include "clip.h"
#include "ground.h"
#include "output.h"

#include <stdio.h>

static bool choose_variant(pc_engine *engine, const stage *self, const char *name, pc_error *err) {
    pc_node root;
    return pc_scene_root(engine, self->info.scene, &root, err) && pc_model_set_variant(engine, root, name, err);
}

// Running to the start shows the change.
static bool stand_upright(pc_engine *engine, const stage *self, const char *rotation, pc_error *err) {
    char assignment[64];
    snprintf(assignment, sizeof assignment, "nodes.model.rotation=%s", rotation);
    return pc_scene_file_assign(engine, self->file, assignment, err)
           && pc_scene_file_run_to(engine, self->file, 0, err);
}

static bool find_center(pc_engine *engine, const settings *given, stage *self, pc_error *err) {
    pc_bounds bounds;
    if (!pc_scene_bounds(engine, self->info.scene, &bounds, err)) return false;
    if (bounds.min.x > bounds.max.x) {
        pc_error warning;
        fail(&warning, "%s: it has nothing to draw", given->files[0]);
        given->engine.warnings.warn(given->engine.warnings.user, warning.message);
    } else {
        self->center = (pc_vec3){bounds.min.x / 2 + bounds.max.x / 2, bounds.min.y / 2 + bounds.max.y / 2,
                                 bounds.min.z / 2 + bounds.max.z / 2};
    }
    return true;
}

static bool set_up_3d(pc_engine *engine, const settings *given, stage *self, pc_error *err) {
    pc_view_desc *view = self->info.view;
    pc_error why;
    if ((given->upright && !stand_upright(engine, self, given->upright, &why))
        || (given->variant && !choose_variant(engine, self, given->variant, &why))
        || (given->clip && !choose_clip(engine, self, given->clip, &why)))
        return fail(err, "%s: %s", given->files[0], why.message);
    if (given->panorama.generation)
        view->environment = given->panorama;
    else if (given->environment
             && !pc_environment_load(engine, given->environment, &given->loading, &view->environment, err))
        return false;
    return find_center(engine, given, self, err) && aim(engine, given, self, err)
           && (!given->has_ground || add_ground(engine, self, err));
}

static bool apply_flags(pc_engine *engine, const settings *given, pc_scene_file file, pc_error *err) {
    const double room_for_shadows = 0.25;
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
        {given->has_margin || given->has_ground, "view.margin", given->has_margin ? view->margin : room_for_shadows},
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
    if (given->upright && kind != PC_SCENE_FILE_MODEL)
        return fail(err, "--up is for models, and %s is a scene; try --set nodes.NAME.rotation=-90,0,0",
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
    strike_stage(engine, out);
    return false;
}

void strike_stage(pc_engine *engine, const stage *self) {
    pc_scene_file_destroy(engine, self->file);
    pc_mesh_destroy(engine, self->ground_mesh);
    pc_material_destroy(engine, self->ground_material);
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
