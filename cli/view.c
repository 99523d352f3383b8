// petrichor view
#include "view.h"

#include "files.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct viewer {
    const settings *given;
    pc_window *window;
    pc_engine *engine;
    pc_window_frame frame;
    stage set;
    watch files;
    camera_rig camera;
    panel sliders;
    timeline clips;
    features features;
    picker picker;
    status status;
    bool hides_panels, is_closing;
    canvas canvas;
} viewer;

// For what went wrong without spoiling the scene.
static void report(viewer *self, const char *what, const pc_error *why) {
    complain("%s", why->message);
    status_notify(&self->status, what, why->message);
}

// ---- Loading

static void strike(viewer *self, const stage *set) {
    if (self->given->environment && set->info.view) pc_environment_destroy(self->engine, set->info.view->environment);
    strike_stage(self->engine, set);
}

static bool fit_to_window(viewer *self, const stage *set, pc_error *err) {
    return pc_scene_file_resize(self->engine, set->file, self->frame.width, self->frame.height, err);
}

// At the window's shape, so that framing fills it and rain is already falling right across it.
static bool load(viewer *self, stage *out, pc_error *err) {
    settings sized = *self->given;
    sized.has_size = true;
    sized.view.width = self->frame.width;
    sized.view.height = self->frame.height;
    if (!set_stage(self->engine, &sized, out, err)) return false;
    if (run_stage_to(self->engine, out, self->given->time, err)) return true;
    strike(self, out);
    return false;
}

static void reload(viewer *self) {
    uint64_t before = self->files.loaded = watch_digest(&self->set, self->given);
    stage old = self->set, fresh;
    pc_error why;
    if (!load(self, &fresh, &why)) {
        complain("%s", why.message);
        self->status.error = printable_text(why.message);
        self->status.notice_seconds = 0;
        return;
    }
    // If a file was saved again while we read it, what is noted as loaded stays out of date, and we come back.
    uint64_t after = watch_digest(&fresh, self->given);
    if (watch_digest(&old, self->given) == before) self->files.loaded = after;
    self->set = fresh;
    self->sliders.held = NULL;
    self->features = (features){0};
    self->status.shows_features &= fresh.info.view != NULL;
    self->status.error.text[0] = '\0';
    status_notify(&self->status, "Reloaded", name_in(self->given->files[0]));
    if (!camera_carry_over(&self->camera, self->engine, &old, &fresh, &why)) report(self, "Camera:", &why);
    strike(self, &old);
}

// ---- Keys

// A still of the scene alone, under the first name that is free.
static bool save_screenshot(viewer *self, pc_error *err) {
    enum { LONGEST_STEM = 200 };
    const char *file = name_in(self->given->files[0]), *dot = strrchr(file, '.');
    int length = dot && dot - file < LONGEST_STEM ? (int)(dot - file) : LONGEST_STEM;
    char name[LONGEST_STEM + 32];
    uint32_t number = 0;
    do snprintf(name, sizeof name, "%.*s-%04u.png", length, file, ++number);
    while (access(name, F_OK) == 0);
    pc_image picture;
    bool ok = pc_scene_file_render(self->engine, self->set.file, &picture, err)
              && pc_image_save_png(self->engine, picture, name, err);
    pc_image_destroy(self->engine, picture);
    if (ok) status_notify(&self->status, "Saved", name);
    return ok;
}

static void handle_keys(viewer *self) {
    const pc_button *keys = self->frame.input->keys;
    status *shown = &self->status;
    pc_error why;
    shown->shows_help ^= (keys[PC_KEY_H].pressed + keys[PC_KEY_F1].pressed) % 2;
    shown->is_paused ^= keys[PC_KEY_SPACE].pressed % 2;
    self->hides_panels ^= keys[PC_KEY_TAB].pressed % 2;
    if (keys[PC_KEY_TAB].pressed && self->hides_panels) shown->shows_features = false;
    // With the help open, the first Escape only closes that.
    self->is_closing = self->frame.close_requested || keys[PC_KEY_ESCAPE].pressed > shown->shows_help;
    if (keys[PC_KEY_ESCAPE].pressed) shown->shows_help = false;
    if (keys[PC_KEY_R].pressed) reload(self);
    if (keys[PC_KEY_HOME].pressed && !camera_go_home(&self->camera, self->engine, &self->set, &why))
        report(self, "Camera:", &why);
    if ((keys[PC_KEY_S].pressed || keys[PC_KEY_F12].pressed) && !save_screenshot(self, &why))
        report(self, "Not saved:", &why);
    if ((keys[PC_KEY_F].pressed || keys[PC_KEY_F11].pressed)
        && !pc_window_set_fullscreen(self->window, !self->frame.fullscreen, &why))
        report(self, "Window:", &why);
}

static void handle_mouse(viewer *self) {
    pc_error why;
    bool took_mouse = false;
    if (self->hides_panels)
        self->sliders = (panel){0};
    else if (!panel_handle(&self->sliders, self->engine, &self->set, &self->frame, &took_mouse, &why))
        report(self, "Slider:", &why);
    if (!timeline_handle(&self->clips, self->engine, &self->set, &self->frame, &self->status, &why))
        report(self, "Clip:", &why);
    if (!features_handle(&self->features, self->engine, &self->set, &self->frame, &self->status, &why))
        report(self, "Feature:", &why);
    if (!picker_listen(&self->picker, self->engine, &self->status, &why)) report(self, "Pick:", &why);
    if (took_mouse || self->clips.has_mouse || self->features.has_mouse) return;
    if (!camera_handle(&self->camera, self->engine, &self->set, &self->frame, &why)) report(self, "Camera:", &why);
    if (self->camera.is_clicked && self->set.info.view
        && !picker_ask(&self->picker, self->engine, &self->set, &self->frame, &why))
        report(self, "Pick:", &why);
}

// ---- The loop

static bool update(viewer *self, pc_error *err) {
    if (self->frame.resized && !fit_to_window(self, &self->set, err)) return false;
    if (watch_sees_save(&self->files, &self->set, self->given, self->frame.seconds)) reload(self);
    status_count_frame(&self->status, self->frame.seconds);
    handle_mouse(self);
    handle_keys(self);
    while (pc_window_step(self->window))
        if (!self->status.is_paused && !pc_scene_file_step(self->engine, self->set.file, err)) return false;
    return true;
}

static bool draw(viewer *self, pc_error *err) {
    float blend = self->status.is_paused ? 1 : self->frame.blend;
    pc_frame_begin(self->engine);
    if (!pc_frame_add_scene_file(self->engine, self->set.file, blend, self->frame.target, err)) return false;
    canvas_begin(&self->canvas, self->engine, &self->frame);
    self->status.shows_timeline = !self->hides_panels && timeline_draw(&self->canvas, &self->set);
    if (!self->hides_panels) {
        status_draw_times(&self->status, &self->canvas);
        panel_draw(&self->sliders, &self->canvas, &self->set);
    }
    if (self->status.shows_features) features_draw(&self->canvas, &self->set);
    status_draw_messages(&self->status, &self->canvas, &self->set.info);
    return canvas_end(&self->canvas, err) && pc_frame_end(self->engine, err) && pc_window_present(self->window, err);
}

static bool show(viewer *self, pc_error *err) {
    self->engine = pc_window_engine(self->window);
    if (!pc_window_begin_frame(self->window, &self->frame, err) || !load(self, &self->set, err)) return false;
    self->files.loaded = watch_digest(&self->set, self->given);
    while (update(self, err)) {
        if (self->is_closing) return true;
        if (!draw(self, err) || !pc_window_begin_frame(self->window, &self->frame, err)) break;
    }
    return false;
}

bool run_view(pc_engine *unused, const settings *given, pc_error *err) {
    (void)unused;
    char title[LONGEST_LABEL];
    snprintf(title, sizeof title, "%.1024s - Petrichor", printable_text(name_in(given->files[0])).text);
    pc_window_desc desc = pc_window_defaults();
    desc.title = title;
    desc.width = given->view.width;
    desc.height = given->view.height;
    desc.backend = given->window_backend;
    desc.engine = given->engine;
    desc.fullscreen = given->fullscreen;
    desc.vsync = !given->without_vsync;
    viewer self = {.given = given};
    bool ok = pc_window_create(&desc, &self.window, err) && show(&self, err);
    pc_window_destroy(self.window);
    return ok;
}
