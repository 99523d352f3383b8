#include "stage.h"

#include "output.h"
#include "values.h"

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

static bool aim(pc_engine *engine, const settings *given, stage *self, pc_error *err) {
    pc_view_desc *view = &self->view;
    if (given->model_camera) {
        view->viewpoint = PC_VIEWPOINT_NODE;
        return find_camera(engine, self->scene, given, &view->node, err);
    }
    if (given->has_camera) {
        view->viewpoint = PC_VIEWPOINT_LOOK_AT;
        view->target = self->center;
    } else {
        view->target = pc_view_defaults().target;
        if (!pc_view_frame_scene(engine, self->scene, view, err)) return false;
    }
    if (given->has_target) view->target = given->view.target;
    return true;
}

bool set_stage(pc_engine *engine, const settings *given, stage *out, pc_error *err) {
    *out = (stage){.view = given->view};
    pc_bounds bounds;
    if (!pc_scene_load(engine, given->files[0], &out->scene, err) || !pc_scene_bounds(engine, out->scene, &bounds, err)
        || (given->environment && !pc_environment_load(engine, given->environment, &out->view.environment, err)))
        return false;
    if (bounds.min.x > bounds.max.x)
        complain("warning: %s: it has nothing to draw", given->files[0]);
    else
        out->center = (pc_vec3){bounds.min.x / 2 + bounds.max.x / 2, bounds.min.y / 2 + bounds.max.y / 2,
                                bounds.min.z / 2 + bounds.max.z / 2};
    return aim(engine, given, out, err);
}
