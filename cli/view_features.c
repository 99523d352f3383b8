// Switches for the features of any 3D view. Like sliders, they go through the scene file, and so win over its keys.
#include "view.h"

#include <stdio.h>

enum { CARD_WIDTH = 200, ROW = 22, KEY_WIDTH = 18 };

typedef struct feature_value {
    const char *path;
    double off, usual; // The second is for a scene that had the feature off.
} feature_value;

typedef struct feature {
    const char *label, *key_name;
    pc_key key;
    feature_value values[MAX_FEATURE_VALUES];
} feature;

#define GRADING "view.post.grading."
static const feature all_features[FEATURE_COUNT] = {
    {"Shadows", "1", PC_KEY_1, {{"view.shadows.enabled", 0, 1}}},
    {"Occlusion", "2", PC_KEY_2, {{"view.occlusion.enabled", 0, 1}}},
    {"Reflections", "3", PC_KEY_3, {{"view.reflections.enabled", 0, 1}}},
    {"Probes", "4", PC_KEY_4, {{"view.probes", 0, 1}}},
    {"Fog", "5", PC_KEY_5, {{"view.fog.enabled", 0, 1}}},
    {"Sky", "6", PC_KEY_6, {{"view.sky.enabled", 0, 1}}},
    {"Bloom", "7", PC_KEY_7, {{"view.bloom", 0, 0.05}}},
    {"Grading",
     "8",
     PC_KEY_8,
     {{GRADING "warmth", 0, 0.3},
      {GRADING "tint", 0, 0},
      {GRADING "saturation", 1, 1.1},
      {GRADING "contrast", 1, 1.15},
      {GRADING "gain.r", 1, 1},
      {GRADING "gain.g", 1, 1},
      {GRADING "gain.b", 1, 1},
      {GRADING "lift.r", 0, 0},
      {GRADING "lift.g", 0, 0},
      {GRADING "lift.b", 0, 0}}},
    {"Lens",
     "9",
     PC_KEY_9,
     {{"view.post.vignette", 0, 0.4}, {"view.post.grain", 0, 0.02}, {"view.post.aberration", 0, 0.004}}},
    {"Auto exposure", "0", PC_KEY_0, {{"view.post.auto_exposure.enabled", 0, 1}}},
    {"Anti-aliasing", "A", PC_KEY_A, {{"view.antialias", 0, 1}}},
    {"Anisotropy", "N", PC_KEY_N, {{"view.anisotropy", 1, 8}}},
    {"X-ray", "X", PC_KEY_X, {{"view.xray.layers", 0, UINT32_MAX}}},
    {"Bounds", "B", PC_KEY_B, {{"view.shows_bounds", 0, 1}}},
};

// Grading has a texture too, which is no number.
static bool has_table(const feature *which) { return which->key == PC_KEY_8; }

static double value_of(pc_engine *engine, const stage *set, const feature_value *value) {
    double present = value->off;
    pc_scene_file_get(engine, set->file, value->path, &present, NULL);
    return present;
}

static bool is_on(pc_engine *engine, const stage *set, const feature *which) {
    for (size_t i = 0; i < MAX_FEATURE_VALUES && which->values[i].path; i++)
        if (value_of(engine, set, &which->values[i]) != which->values[i].off) return true;
    return has_table(which) && set->info.view->post.grading.table.generation;
}

static bool flip(features *self, pc_engine *engine, const stage *set, size_t index, status *shown, pc_error *err) {
    const feature *which = &all_features[index];
    bool was_on = is_on(engine, set, which);
    self->is_kept[index] |= was_on;
    for (size_t i = 0; i < MAX_FEATURE_VALUES && which->values[i].path; i++) {
        const feature_value *value = &which->values[i];
        double *kept = &self->kept[index][i];
        if (was_on) *kept = value_of(engine, set, value);
        double on = self->is_kept[index] ? *kept : value->usual;
        if (!pc_scene_file_set(engine, set->file, value->path, was_on ? value->off : on, err)) return false;
    }
    if (has_table(which)) {
        pc_texture *table = &set->info.view->post.grading.table, before = *table;
        *table = was_on ? (pc_texture){0} : self->kept_table;
        self->kept_table = before;
    }
    status_notify(shown, which->label, was_on ? "off" : "on");
    return true;
}

// ---- The card: under the frame times, or beside them in a low window.

static box card_area(float width, float height) {
    box area = {width - MARGIN - CARD_WIDTH, TIMES_HEIGHT + 2 * MARGIN, CARD_WIDTH, FEATURE_COUNT * ROW + 2 * CARD_END};
    if (area.y + area.height > height) area.x -= TIMES_WIDTH + MARGIN, area.y = MARGIN;
    return area;
}

static box row_of(box card, size_t index) {
    return (box){card.x + PADDING, card.y + CARD_END + (float)(index * ROW), card.width - 2 * PADDING, ROW};
}

bool features_handle(features *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, status *shown,
                     pc_error *err) {
    const pc_input *input = frame->input;
    const pc_button *button = &input->mouse.buttons[PC_MOUSE_LEFT];
    if (!button->held && !button->released) self->has_mouse = false;
    if (!set->info.view) return true;
    shown->shows_features ^= input->keys[PC_KEY_E].pressed % 2;
    box card = card_area((float)frame->width / frame->scale, (float)frame->height / frame->scale);
    pc_vec2 at = pointer_in(frame);
    if (button->pressed) self->has_mouse = shown->shows_features && box_holds(card, at);
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        bool is_clicked = button->pressed && self->has_mouse && box_holds(row_of(card, i), at);
        if ((input->keys[all_features[i].key].pressed + is_clicked) % 2 && !flip(self, engine, set, i, shown, err))
            return false;
    }
    return true;
}

void features_draw(canvas *to, const stage *set) {
    box card = card_area(to->width, to->height);
    canvas_fill(to, card, CARD_RADIUS, CARD_COLOR);
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const feature *which = &all_features[i];
        bool on = is_on(to->engine, set, which);
        box row = row_of(card, i);
        canvas_print(to, row, (text_style){TEXT_SIZE, DIM_COLOR, PC_ALIGN_LEFT}, "%s", which->key_name);
        row.x += KEY_WIDTH, row.width -= KEY_WIDTH;
        char label[64];
        float stops;
        if (which->key == PC_KEY_0 && on && pc_scene_auto_exposure(to->engine, set->info.scene, &stops, NULL))
            snprintf(label, sizeof label, "Auto: %+.1f stops", stops);
        else
            snprintf(label, sizeof label, "%s", which->label);
        panel_draw_switch(to, label, row, on);
    }
}
