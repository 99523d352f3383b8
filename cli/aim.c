#include "aim.h"

#include "clip.h"
#include "output.h"
#include "values.h"
#include "vectors.h"

#include <math.h>
#include <string.h>

#define WHOLE_TURN (360 * RADIANS_PER_DEGREE)

// By the library's sine and cosine, which are the same on every machine.
static pc_vec3 turned(pc_vec3 v, pc_vec3 axis, double angle) {
    pc_transform turn = pc_transform_identity();
    turn.rotation = pc_quat_from_axis_angle(axis, (float)angle);
    const pc_mat4 matrix = pc_transform_matrix(turn);
    const float *m = matrix.m;
    return (pc_vec3){dot((pc_vec3){m[0], m[4], m[8]}, v), dot((pc_vec3){m[1], m[5], m[9]}, v),
                     dot((pc_vec3){m[2], m[6], m[10]}, v)};
}

static pc_vec3 about_y(pc_vec3 v, double angle) { return turned(v, (pc_vec3){0, 1, 0}, angle); }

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

// A model has no keys to win over, and may lie beyond the million metres that a scene file allows.
static bool set_point(pc_engine *engine, const stage *self, const char *path, pc_vec3 point, pc_vec3 *field,
                      pc_error *err) {
    if (self->info.kind != PC_SCENE_FILE_MODEL) return assign_point(engine, self->file, path, point, err);
    *field = point;
    return true;
}

static bool look(pc_engine *engine, const stage *self, pc_vec3 position, pc_vec3 target, pc_error *err) {
    pc_view_desc *view = self->info.view;
    return set_point(engine, self, "view.position", position, &view->position, err)
           && set_point(engine, self, "view.target", target, &view->target, err);
}

// ---- Framing

typedef struct axes {
    pc_vec3 right, up, back;
} axes;

static axes axes_at(double azimuth, double elevation) {
    const pc_vec3 x = {1, 0, 0};
    return (axes){about_y(x, azimuth), about_y(turned((pc_vec3){0, 1, 0}, x, -elevation), azimuth),
                  about_y(turned((pc_vec3){0, 0, 1}, x, -elevation), azimuth)};
}

static axes axes_given(const settings *given, double turns) {
    const double steepest = 89.99; // Straight down, +Y could not be up.
    return axes_at(given->azimuth * RADIANS_PER_DEGREE + turns * WHOLE_TURN,
                   fmax(fmin(given->elevation, steepest), -steepest) * RADIANS_PER_DEGREE);
}

static bool frame(pc_engine *engine, const settings *given, const stage *self, pc_error *err) {
    return given->clip ? frame_clip(engine, self, err)
                       : pc_view_frame_scene(engine, self->info.scene, self->info.view, err);
}

static bool frame_from(pc_engine *engine, const settings *given, const stage *self, pc_vec3 back, pc_error *err) {
    pc_view_desc *view = self->info.view;
    view->viewpoint = PC_VIEWPOINT_FRAME, view->position = back, view->target = (pc_vec3){0};
    return frame(engine, given, self, err);
}

// A camera that looks at the middle sees all that a framing one does if it has that one's eye in view.
static bool frame_whole_turn(pc_engine *engine, const settings *given, const stage *self, pc_error *err) {
    enum { TRIES = 24 };
    pc_view_desc *view = self->info.view;
    const pc_vec3 edge = turned((pc_vec3){1, 0, 0}, (pc_vec3){0, 0, 1}, view->camera.vertical_fov / 2);
    const float aspect = (float)view->width / (float)view->height, slope = (1 - view->margin) * edge.y / edge.x;
    float distance = 0, height = 0;
    for (int i = 0; i < TRIES; i++) {
        const axes tried = axes_given(given, (double)i / TRIES);
        if (!frame_from(engine, given, self, tried.back, err)) return false;
        const pc_vec3 eye = difference(view->position, self->center);
        const float aside = fmaxf(fabsf(dot(eye, tried.right)) / aspect, fabsf(dot(eye, tried.up)));
        distance = fmaxf(dot(eye, tried.back) + aside / slope, distance);
        height = fmaxf(view->camera.height + 2 * aside, height);
    }
    if (view->camera.projection == PC_PROJECTION_ORTHOGRAPHIC) view->camera.height = height;
    return look(engine, self, add_scaled(self->center, axes_given(given, 0).back, distance), self->center, err);
}

static bool place_camera(pc_engine *engine, const settings *given, const stage *self, pc_error *err) {
    pc_view_desc *view = self->info.view;
    const bool has_own_target = view->viewpoint == PC_VIEWPOINT_LOOK_AT;
    if (given->has_camera) {
        view->viewpoint = PC_VIEWPOINT_LOOK_AT;
        if (!has_own_target || given->has_target) view->target = given->has_target ? given->view.target : self->center;
        return set_point(engine, self, "view.position", given->view.position, &view->position, err);
    }
    if (given->turntable && (given->has_direction || !has_own_target))
        return frame_whole_turn(engine, given, self, err);
    if (given->has_direction)
        return frame_from(engine, given, self, axes_given(given, 0).back, err)
               && look(engine, self, view->position, view->target, err);
    const bool frames = view->viewpoint == PC_VIEWPOINT_FRAME || (given->has_target && !has_own_target);
    return !frames || frame(engine, given, self, err);
}

bool aim(pc_engine *engine, const settings *given, stage *self, pc_error *err) {
    pc_view_desc *view = self->info.view;
    if (given->model_camera) {
        view->viewpoint = PC_VIEWPOINT_NODE;
        return find_camera(engine, self->info.scene, given, &view->node, err);
    }
    if (!place_camera(engine, given, self, err)
        || (given->has_target && !set_point(engine, self, "view.target", given->view.target, &view->target, err)))
        return false;
    self->eye = view->position, self->target = view->target, self->environment_rotation = view->environment_rotation;
    return true;
}

// A model's light goes round with the camera, so that it is the model that seems to turn.
bool turn_table(pc_engine *engine, const stage *self, double turns, pc_error *err) {
    const double angle = turns * WHOLE_TURN;
    if (self->info.kind == PC_SCENE_FILE_MODEL)
        self->info.view->environment_rotation = self->environment_rotation + (float)angle;
    return look(engine, self, add_scaled(self->target, about_y(difference(self->eye, self->target), angle), 1),
                self->target, err);
}
