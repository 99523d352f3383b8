// Moving the camera by hand. Poses go through the scene file, so that they win over any keys that it has.
#include "view_camera.h"

#include "vectors.h"

#include <math.h>

static const float zoom_per_notch = 0.85f;
static const float nearest_zoom = 1.0f / 200, furthest_zoom = 20; // Against the scene's own framing.
static const float click_slack = 4;                               // In the desktop's units.

static float length_of(pc_vec3 v) { return hypotf(hypotf(v.x, v.y), v.z); }
static pc_vec3 arm_of(const camera_pose *pose) { return difference(pose->position, pose->target); }

// ---- Poses

static bool read_pose(pc_engine *engine, const stage *set, camera_pose *out, pc_error *err) {
    pc_view_desc *view = set->info.view;
    if (view) {
        pc_viewpoint viewpoint = view->viewpoint;
        if (viewpoint != PC_VIEWPOINT_LOOK_AT && !pc_view_frame_scene(engine, set->info.scene, view, err)) return false;
        *out = (camera_pose){view->position, view->target, viewpoint, .height = view->camera.height};
        return true;
    }
    pc_side_desc side;
    if (!pc_side_get(engine, set->info.side, &side, err)) return false;
    *out = (camera_pose){.center = side.camera.center, .height = side.camera.height};
    return true;
}

static bool write_pose(pc_engine *engine, const stage *set, const camera_pose *pose, pc_error *err) {
    if (!set->info.view)
        return pc_scene_file_set(engine, set->file, "camera.center.x", pose->center.x, err)
               && pc_scene_file_set(engine, set->file, "camera.center.y", pose->center.y, err)
               && pc_scene_file_set(engine, set->file, "camera.height", pose->height, err);
    return assign_point(engine, set->file, "view.position", pose->position, err)
           && assign_point(engine, set->file, "view.target", pose->target, err)
           && pc_scene_file_set(engine, set->file, "view.camera.height", pose->height, err);
}

bool camera_go_home(camera_rig *self, pc_engine *engine, const stage *set, pc_error *err) {
    bool has_moved = self->has_moved;
    self->has_moved = self->is_walking = false;
    if (has_moved && set->info.view) set->info.view->viewpoint = self->home.viewpoint;
    return !has_moved || write_pose(engine, set, &self->home, err);
}

bool camera_carry_over(camera_rig *self, pc_engine *engine, const stage *old, const stage *set, pc_error *err) {
    self->has_moved &= old->info.kind == set->info.kind;
    return !self->has_moved || (read_pose(engine, set, &self->home, err) && write_pose(engine, set, &self->pose, err));
}

// ---- Gestures

// Lengths are in heights of the window, with y up.
typedef struct gesture {
    pc_vec2 pointer; // From the middle.
    pc_vec2 orbit, pan;
    float zoom;         // Multiplies the size of what is seen.
    float stride, turn; // Of a walker: metres forwards, and radians to the right.
} gesture;

static float limit_zoom(float zoom, float present) {
    return fminf(fmaxf(zoom, fminf(nearest_zoom / present, 1)), fmaxf(furthest_zoom / present, 1));
}

// The point under the pointer stays there.
static void move_in_plane(camera_rig *rig, gesture move) {
    camera_pose *pose = &rig->pose;
    float zoom = limit_zoom(move.zoom, pose->height / rig->home.height);
    pose->center.x += pose->height * (move.pointer.x * (1 - zoom) - move.pan.x - move.orbit.x);
    pose->center.y += pose->height * (move.pointer.y * (1 - zoom) - move.pan.y - move.orbit.y);
    pose->height *= zoom;
}

// The camera's right, up and back, in that order.
static void axes_of(pc_vec3 arm, pc_vec3 up, pc_vec3 axes[3]) {
    pc_transform turn = pc_transform_identity();
    turn.rotation = pc_quat_look((pc_vec3){-arm.x, -arm.y, -arm.z}, up);
    pc_mat4 matrix = pc_transform_matrix(turn);
    for (int i = 0; i < 3; i++) axes[i] = (pc_vec3){matrix.m[4 * i], matrix.m[4 * i + 1], matrix.m[4 * i + 2]};
}

// A turntable about the view's own up, which stops short of the poles.
static void move_in_space(camera_rig *rig, const pc_view_desc *view, gesture move) {
    const float radians_per_height = 4, steepest = 1.55f;
    camera_pose *pose = &rig->pose;
    pc_vec3 arm = arm_of(pose), axes[3];
    axes_of(arm, view->up, axes);
    float distance = length_of(arm), zoom = limit_zoom(move.zoom, distance / length_of(arm_of(&rig->home)));
    bool is_parallel = view->camera.projection == PC_PROJECTION_ORTHOGRAPHIC;
    float span = is_parallel ? pose->height : 2 * distance * tanf(view->camera.vertical_fov / 2);
    pose->target = add_scaled(add_scaled(pose->target, axes[0], -move.pan.x * span), axes[1], -move.pan.y * span);

    pc_vec3 up = length_of(view->up) > 0 ? add_scaled((pc_vec3){0}, view->up, 1 / length_of(view->up)) : axes[1];
    float pitch = atan2f(dot(axes[2], up), dot(axes[1], up)), yaw = -move.orbit.x * radians_per_height;
    pc_vec3 level = add_scaled(add_scaled((pc_vec3){0}, axes[2], cosf(pitch)), axes[1], -sinf(pitch));
    level = add_scaled(add_scaled((pc_vec3){0}, level, cosf(yaw)), axes[0], sinf(yaw));
    pitch = fminf(fmaxf(pitch - move.orbit.y * radians_per_height, -steepest), steepest);
    distance *= zoom;
    pose->position = add_scaled(add_scaled(pose->target, level, distance * cosf(pitch)), up, distance * sinf(pitch));
    if (is_parallel) pose->height *= zoom;
}

// The ground is dragged under the eyes, as in a panorama. The target stays near, for an orbit that may follow.
static bool walk(camera_rig *rig, pc_engine *engine, const stage *set, gesture move, pc_error *err) {
    const float eye_height = 1.7f, steepest_gaze = 1.5f, target_distance = 20;
    const float fov = set->info.view->camera.vertical_fov;
    camera_pose *pose = &rig->pose;
    const pc_vec3 gaze = difference(pose->target, pose->position);
    const float heading = atan2f(gaze.x, -gaze.z) + move.turn - move.orbit.x * fov;
    const float old_pitch = rig->is_walking ? atan2f(gaze.y, hypotf(gaze.x, gaze.z)) : 0;
    const float pitch = fminf(fmaxf(old_pitch - move.orbit.y * fov, -steepest_gaze), steepest_gaze);
    const pc_vec3 ahead = {sinf(heading), 0, -cosf(heading)};
    pc_vec3 eye = add_scaled(pose->position, ahead, move.stride);
    pc_terrain_point ground;
    if (!pc_terrain_sample(engine, set->info.terrain, eye.x, eye.z, &ground, err)) return false;
    eye.y = ground.height + eye_height;
    pose->position = eye;
    pose->target =
        add_scaled(eye, (pc_vec3){ahead.x * cosf(pitch), sinf(pitch), ahead.z * cosf(pitch)}, target_distance);
    rig->is_walking = true;
    return true;
}

// Whether it was down while the mouse moved. The movement in the frame of a press came before it.
static bool drags(pc_button button) { return (button.held || button.released) && !button.pressed; }

static float key_axis(const pc_input *input, pc_key less, pc_key more) {
    return (float)input->keys[more].held - (float)input->keys[less].held;
}

static gesture read_gesture(camera_rig *rig, const pc_window_frame *frame, bool can_walk) {
    const float walking_speed = 3, running_speed = 40, turning_speed = 1.4f; // In metres and radians a second.
    const pc_input *input = frame->input;
    const pc_mouse *mouse = &input->mouse;
    float height = (float)frame->height, key_travel = 0.5f * (float)frame->seconds;
    pc_vec2 motion = {mouse->motion.x / height, -mouse->motion.y / height};
    gesture move = {
        .pointer = {(mouse->position.x - (float)frame->width / 2) / height, 0.5f - mouse->position.y / height},
        .orbit = {key_axis(input, PC_KEY_RIGHT, PC_KEY_LEFT) * key_travel,
                  key_axis(input, PC_KEY_UP, PC_KEY_DOWN) * key_travel},
        .zoom = powf(zoom_per_notch,
                     mouse->wheel.y + (float)(input->keys[PC_KEY_EQUALS].pressed - input->keys[PC_KEY_MINUS].pressed)),
    };
    const bool shifted = input->keys[PC_KEY_LEFT_SHIFT].held || input->keys[PC_KEY_RIGHT_SHIFT].held;
    if (can_walk) {
        float speed = shifted ? running_speed : walking_speed;
        move.stride = key_axis(input, PC_KEY_DOWN, PC_KEY_UP) * speed * (float)frame->seconds;
        move.turn = key_axis(input, PC_KEY_LEFT, PC_KEY_RIGHT) * turning_speed * (float)frame->seconds;
        move.orbit = (pc_vec2){0, 0};
    }
    if (mouse->buttons[PC_MOUSE_LEFT].pressed) rig->dragged = 0;
    if (drags(mouse->buttons[PC_MOUSE_LEFT])) {
        rig->dragged += hypotf(mouse->motion.x, mouse->motion.y) / frame->scale;
        if (rig->dragged > click_slack) *(shifted && move.stride == 0 ? &move.pan : &move.orbit) = motion;
    } else if (drags(mouse->buttons[PC_MOUSE_RIGHT]) || drags(mouse->buttons[PC_MOUSE_MIDDLE])) {
        move.pan = motion;
    }
    return move;
}

static bool splash(pc_engine *engine, const stage *set, const pc_window_frame *frame, pc_error *err) {
    const float strength = 4;
    pc_side_desc side;
    if (!pc_side_get(engine, set->info.side, &side, err)) return false;
    pc_vec2 point = pc_side_camera_point(&side.camera, frame->input->mouse.position, frame->width, frame->height);
    return pc_side_splash(engine, set->info.side, point, strength, NULL, err);
}

bool camera_handle(camera_rig *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, pc_error *err) {
    gesture move = read_gesture(self, frame, set->info.terrain.generation);
    self->is_clicked = frame->input->mouse.buttons[PC_MOUSE_LEFT].released && self->dragged <= click_slack;
    if (self->is_clicked && set->info.side_view && !splash(engine, set, frame, err)) return false;
    const bool steps = move.stride != 0 || move.turn != 0, flies = move.zoom != 1 || move.pan.x != 0 || move.pan.y != 0;
    if (!steps && !flies && move.orbit.x == 0 && move.orbit.y == 0) return true;

    if (!read_pose(engine, set, &self->pose, err)) return false;
    if (!self->has_moved) self->home = self->pose;
    self->has_moved = true;
    self->is_walking &= !flies && set->info.terrain.generation;
    if (steps || self->is_walking)
        return walk(self, engine, set, move, err) && write_pose(engine, set, &self->pose, err);
    if (set->info.view)
        move_in_space(self, set->info.view, move);
    else
        move_in_plane(self, move);
    return write_pose(engine, set, &self->pose, err);
}
