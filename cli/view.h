// The parts of petrichor view.
#pragma once

#include "output.h"
#include "view_camera.h"

// ---- view_canvas.c: overlay items, gathered as they are made. Lengths are in the desktop's units.

typedef struct box {
    float x, y, width, height;
} box;

static inline bool box_holds(box area, pc_vec2 at) {
    return at.x >= area.x && at.x < area.x + area.width && at.y >= area.y && at.y < area.y + area.height;
}

static inline pc_vec2 pointer_in(const pc_window_frame *frame) {
    return (pc_vec2){frame->input->mouse.position.x / frame->scale, frame->input->mouse.position.y / frame->scale};
}

typedef struct text_style {
    float size;
    pc_rgba color;
    pc_text_align align;
} text_style;

enum { CANVAS_ITEMS = 256, CANVAS_TEXT = 8192, LONGEST_LABEL = 1280 };

typedef struct canvas {
    pc_engine *engine;
    pc_overlay_desc overlay;
    float width, height;
    pc_overlay_item items[CANVAS_ITEMS];
    char text[CANVAS_TEXT];
    size_t text_used;
    pc_error fault; // The first, which canvas_end() reports.
} canvas;

void canvas_begin(canvas *self, pc_engine *engine, const pc_window_frame *frame);
bool canvas_end(canvas *self, pc_error *err);
void canvas_fill(canvas *self, box area, float radius, pc_rgba color);
void canvas_fill_disc(canvas *self, float x, float y, float diameter, pc_rgba color);
void canvas_print(canvas *self, box area, text_style style, const char *format, ...) PRINTF(4);
float canvas_text_width(canvas *self, const char *text, float size);
// The bytes of `text` that fit in a width, and at least one character. It ends at a space if `at_space` and it can.
int canvas_fit(canvas *self, const char *text, float size, float width, bool at_space);

// The look of all cards.
enum { TIMELINE_HEIGHT = 54, MARGIN = 12, PADDING = 14, CARD_RADIUS = 9, TEXT_SIZE = 13, LINE = 19 };
enum { CARD_END = 8 };                         // Above the first row and below the last.
enum { TRACK = 4, KNOB = 14 };                 // Of anything that slides.
enum { TIMES_WIDTH = 156, TIMES_HEIGHT = 76 }; // The card of frame times.
#define CARD_COLOR ((pc_rgba){0.006f, 0.008f, 0.013f, 0.84f})
#define TEXT_COLOR ((pc_rgba){0.82f, 0.85f, 0.9f, 1})
#define DIM_COLOR ((pc_rgba){0.36f, 0.41f, 0.5f, 1})
#define TRACK_COLOR ((pc_rgba){0.07f, 0.085f, 0.12f, 1})
#define ACCENT_COLOR ((pc_rgba){1, 0.48f, 0.12f, 1})

// ---- view_panel.c: the scene's sliders and switches

typedef struct panel {
    bool has_mouse;        // A press began on it, and has not ended.
    const pc_slider *held; // Or NULL.
} panel;

// Sets `*took_mouse` if the mouse's buttons and wheel are not for the scene in this frame.
bool panel_handle(panel *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, bool *took_mouse,
                  pc_error *err);
void panel_draw(const panel *self, canvas *to, const stage *set);
void panel_draw_switch(canvas *to, const char *label, box row, bool is_on);

// ---- view_status.c: frame times, messages and help

enum { TIMED_FRAMES = 64 };

typedef struct status {
    float frame_seconds[TIMED_FRAMES]; // A ring.
    uint64_t frame_count;
    printable notice;
    double notice_seconds; // That it has left.
    printable error;       // Empty for none.
    bool shows_help, shows_timeline, shows_features, is_paused;
} status;

void status_count_frame(status *self, double seconds);
// Shows a line for a moment, and prints it.
void status_notify(status *self, const char *what, const char *name);
void status_draw_times(const status *self, canvas *to);
void status_draw_messages(const status *self, canvas *to, const pc_scene_file_info *info);

// ---- view_timeline.c: choosing a model's clip, and scrubbing it

typedef struct timeline {
    bool has_mouse, is_scrubbing;
} timeline;

// Scrubbing pauses the scene.
bool timeline_handle(timeline *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, status *shown,
                     pc_error *err);
// Returns whether there is one.
bool timeline_draw(canvas *to, const stage *set);

// ---- view_features.c: switching the features of a 3D view

enum { FEATURE_COUNT = 14, MAX_FEATURE_VALUES = 10 };

typedef struct features {
    bool has_mouse;
    bool is_kept[FEATURE_COUNT]; // It was switched off, and will come back with the values that it had.
    double kept[FEATURE_COUNT][MAX_FEATURE_VALUES];
    pc_texture kept_table;
} features;

// Takes its keys too.
bool features_handle(features *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, status *shown,
                     pc_error *err);
void features_draw(canvas *to, const stage *set);

// ---- view_pick.c: naming the node under a click

typedef struct picker {
    pc_pick question; // Or {0}.
} picker;

bool picker_ask(picker *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, pc_error *err);
// Gives notice of the answer, once there is one.
bool picker_listen(picker *self, pc_engine *engine, status *shown, pc_error *err);

// ---- view_watch.c: noticing saves

typedef struct watch {
    uint64_t loaded, latest; // Digests of what the file system says of the scene's files.
    double seconds;          // Since the latest.
} watch;

uint64_t watch_digest(const stage *set, const settings *given);
// Whether the files have changed since they were loaded, and then stayed the same for a moment.
bool watch_sees_save(watch *self, const stage *set, const settings *given, double seconds);
