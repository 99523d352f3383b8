// The engine's side of a site. site/player.js calls these, and one that returns false has left a message.
#include "view_camera.h"

#include <emscripten.h>
#include <emscripten/html5.h>
#include <math.h>
#include <string.h>

#pragma clang diagnostic ignored "-Wmissing-prototypes" // Their callers are in JavaScript.
#define EXPORTED EMSCRIPTEN_KEEPALIVE

#define SCENE "scene.pcpack"
#define ENVIRONMENT "environment.pcpack"

static struct {
    pc_memory_file packs[3]; // The scene's, the panorama's if there is one, and an end.
    const char *overrides[MAX_OVERRIDES + 1];
    uint32_t override_count;
    pc_engine *engine;
    stage set;
    camera_rig camera;
    pc_input input;
    pc_window_frame frame;
    double owed_steps; // From 0 to 1 between frames: the moment to show.
    pc_image still;
    pc_error err;
} player = {.frame.input = &player.input};

EXPORTED const char *player_message(void) { return player.err.message; }

// ---- Loading

// The bytes are from malloc(), and are used in place.
EXPORTED void player_add_pack(const char *name, const uint8_t *bytes, size_t size) {
    const bool is_scene = strcmp(name, SCENE) == 0;
    player.packs[!is_scene] = (pc_memory_file){is_scene ? SCENE : ENVIRONMENT, {bytes, size}};
}

EXPORTED void player_add_override(const char *assignment) {
    if (player.override_count < COUNT_OF(player.overrides))
        player.overrides[player.override_count++] = strdup(assignment);
}

static void warn(void *user, const char *message) {
    (void)user;
    emscripten_console_warn(message);
}

// At the canvas's shape, so that rain is already falling right across it.
EXPORTED bool player_load(uint32_t width, uint32_t height, bool allows_shaders) {
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = pc_backend_gl();
    setup.warnings = (pc_warning_sink){warn, NULL};
    pc_load_options loading = pc_load_defaults();
    loading.source = pc_memory_source(player.packs);
    loading.source.lends = true;
    loading.allows_shaders = allows_shaders;
    pc_scene_file_desc scene = pc_scene_file_defaults();
    scene.path = SCENE;
    scene.loading = &loading;
    scene.overrides = player.overrides;
    scene.override_count = player.override_count;
    scene.width = width;
    scene.height = height;
    stage *set = &player.set;
    pc_error *err = &player.err;
    return pc_engine_create(&setup, &player.engine, err) && pc_scene_file_load(player.engine, &scene, &set->file, err)
           && pc_scene_file_describe(player.engine, set->file, &set->info, err)
           && (!player.packs[1].path || !set->info.view
               || pc_environment_load(player.engine, ENVIRONMENT, &loading, &set->info.view->environment, err));
}

// Framing is done once, so that the camera stays put when things move. `variant` may be empty.
EXPORTED bool player_start(const char *variant, double seconds) {
    pc_engine *engine = player.engine;
    const pc_scene_file_info *info = &player.set.info;
    pc_error *err = &player.err;
    pc_node root;
    const bool frames = info->view && info->view->viewpoint == PC_VIEWPOINT_FRAME;
    player.owed_steps = 1;
    return (!*variant
            || (pc_scene_root(engine, info->scene, &root, err) && pc_model_set_variant(engine, root, variant, err)))
           && (!frames || pc_view_frame_scene(engine, info->scene, info->view, err))
           && pc_scene_file_run_to(engine, player.set.file, seconds, err);
}

// ---- Values

EXPORTED uint32_t player_slider_count(void) { return player.set.info.slider_count; }

// 0 is its label, 1 its path and 2 its unit.
EXPORTED const char *player_slider_text(uint32_t index, uint32_t which) {
    const pc_slider *slider = &player.set.info.sliders[index];
    return (const char *[]){slider->label, slider->path, slider->unit}[which];
}

// 0 is its least, 1 its most, 2 its step and 3 whether it is a switch.
EXPORTED double player_slider_number(uint32_t index, uint32_t which) {
    const pc_slider *slider = &player.set.info.sliders[index];
    return (double[]){slider->min, slider->max, slider->step, slider->is_switch}[which];
}

// NaN is a failure.
EXPORTED double player_get(const char *path) {
    double value;
    return pc_scene_file_get(player.engine, player.set.file, path, &value, &player.err) ? value : NAN;
}

EXPORTED bool player_set(const char *path, double value) {
    return pc_scene_file_set(player.engine, player.set.file, path, value, &player.err);
}

EXPORTED bool player_assign(const char *assignment) {
    return pc_scene_file_assign(player.engine, player.set.file, assignment, &player.err);
}

// ---- The camera. Each event goes at once to the viewer's own code, as a frame in which only that happened.

static bool handle_input(double seconds) {
    player.frame.seconds = seconds;
    bool ok =
        !player.frame.height || camera_handle(&player.camera, player.engine, &player.set, &player.frame, &player.err);
    pc_mouse *mouse = &player.input.mouse;
    mouse->motion = mouse->wheel = (pc_vec2){0, 0};
    for (pc_button *button = mouse->buttons; button < mouse->buttons + PC_MOUSE_BUTTON_COUNT; button++)
        button->pressed = button->released = 0;
    for (pc_button *key = player.input.keys; key < player.input.keys + PC_KEY_COUNT; key++) key->pressed = 0;
    return ok;
}

// In the canvas's pixels. `held` is the pc_mouse_button that is down, or -1.
EXPORTED bool player_point(float x, float y, int held, float notches) {
    pc_mouse *mouse = &player.input.mouse;
    mouse->motion = (pc_vec2){x - mouse->position.x, y - mouse->position.y};
    mouse->position = (pc_vec2){x, y};
    mouse->wheel.y = notches;
    for (int i = 0; i < PC_MOUSE_BUTTON_COUNT; i++) {
        const bool was_held = mouse->buttons[i].held;
        mouse->buttons[i] = (pc_button){i == held, i == held && !was_held, held < 0 && was_held};
    }
    return handle_input(0);
}

EXPORTED bool player_press(uint8_t key, bool is_held) {
    player.input.keys[key] = (pc_button){is_held, is_held, 0};
    return is_held && key == PC_KEY_HOME ? camera_go_home(&player.camera, player.engine, &player.set, &player.err)
                                         : handle_input(0);
}

// ---- Drawing

static bool fit(uint32_t width, uint32_t height, pc_error *err) {
    pc_window_frame *frame = &player.frame;
    if (frame->target.generation && width == frame->width && height == frame->height) return true;
    pc_texture_destroy(player.engine, frame->target);
    frame->width = width;
    frame->height = height;
    return pc_texture_create_target(player.engine, width, height, PC_PIXEL_SRGB8, &frame->target, err)
           && pc_scene_file_resize(player.engine, player.set.file, width, height, err);
}

static bool advance(double seconds, pc_error *err) {
    for (player.owed_steps += seconds / PC_STEP; player.owed_steps > 1; player.owed_steps--)
        if (!pc_scene_file_step(player.engine, player.set.file, err)) return false;
    return true;
}

static bool draw(pc_error *err) {
    pc_gl_show_desc show = pc_gl_show_defaults();
    show.target = player.frame.target;
    pc_frame_begin(player.engine);
    return pc_frame_add_scene_file(player.engine, player.set.file, (float)player.owed_steps, show.target, err)
           && pc_frame_end(player.engine, err) && pc_gl_show(player.engine, &show, err);
}

// `scale` is the canvas's pixels in one of the page's. While the context is lost, this does nothing.
EXPORTED bool player_frame(uint32_t width, uint32_t height, float scale, double seconds, bool is_paused) {
    pc_error *err = &player.err;
    bool can_draw;
    if (!pc_gl_recover(player.engine, &can_draw, err)) return false;
    player.frame.scale = scale;
    if (!can_draw
        || (fit(width, height, err) && handle_input(seconds) && advance(is_paused ? 0 : seconds, err) && draw(err)))
        return true;
    return pc_gl_recover(player.engine, &can_draw, NULL) && !can_draw; // It was lost during the frame.
}

// As `petrichor render` would draw it, at the latest frame's size: 8-bit RGBA that lasts until the next call, or NULL.
EXPORTED const void *player_still(void) {
    pc_pixels pixels;
    pc_image_destroy(player.engine, player.still);
    bool ok = pc_scene_file_render(player.engine, player.set.file, &player.still, &player.err)
              && pc_image_pixels(player.engine, player.still, &pixels, &player.err);
    return ok ? pixels.data : NULL;
}
