// The scene's sliders and switches, on cards down the left of the window. They hold no values: each frame reads the
// world's own, so a slider follows a keyed value until it is touched.
#include "view.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    CARD_WIDTH = 224,
    SLIDER_ROW = 40,
    SWITCH_ROW = 30,
    TRACK_MIDDLE = 29, // From the top of its row.
    SWITCH_WIDTH = 32,
    SWITCH_HEIGHT = 18,
};

// ---- Layout

// The sliders from `first` up to `end`. Those that do not fit under each other go on to the next card.
typedef struct card {
    box area;
    uint32_t first, end;
} card;

static float row_height(const pc_slider *slider) { return slider->is_switch ? SWITCH_ROW : SLIDER_ROW; }

// Start from a zeroed card.
static bool next_card(const stage *set, float window_height, card *current) {
    *current = (card){
        {current->area.x + current->area.width + MARGIN, MARGIN, CARD_WIDTH, 2 * CARD_END}, current->end, current->end};
    for (; current->end < set->info.slider_count; current->end++) {
        float height = current->area.height + row_height(&set->info.sliders[current->end]);
        if (current->end > current->first && height > window_height - 2 * MARGIN) break;
        current->area.height = height;
    }
    return current->end > current->first;
}

static box row_of(const stage *set, const card *holder, uint32_t index) {
    box row = {holder->area.x + PADDING, holder->area.y + CARD_END, CARD_WIDTH - 2 * PADDING,
               row_height(&set->info.sliders[index])};
    for (uint32_t i = holder->first; i < index; i++) row.y += row_height(&set->info.sliders[i]);
    return row;
}

// ---- The mouse

static bool drag(pc_engine *engine, const stage *set, const pc_slider *slider, box row, float x, pc_error *err) {
    double share = fmin(fmax((x - row.x - KNOB / 2.0) / (row.width - KNOB), 0), 1);
    double offset = share * (slider->max - slider->min);
    if (slider->step > 0) offset = round(offset / slider->step) * slider->step;
    return pc_scene_file_set(engine, set->file, slider->path, fmin(slider->min + offset, slider->max), err);
}

static bool flip(pc_engine *engine, const stage *set, const pc_slider *slider, pc_error *err) {
    double value;
    return pc_scene_file_get(engine, set->file, slider->path, &value, err)
           && pc_scene_file_set(engine, set->file, slider->path, value == 0, err);
}

// In the form that draws the same scene again.
static void print_setting(pc_engine *engine, const stage *set, const pc_slider *slider) {
    double value;
    if (!pc_scene_file_get(engine, set->file, slider->path, &value, NULL)) return;
    printf("--set %s=%g\n", printable_text(slider->path).text, value);
    fflush(stdout);
}

bool panel_handle(panel *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, bool *took_mouse,
                  pc_error *err) {
    const pc_button *button = &frame->input->mouse.buttons[PC_MOUSE_LEFT];
    pc_vec2 at = pointer_in(frame);
    bool ok = true;
    for (card current = {0}; next_card(set, (float)frame->height / frame->scale, &current);) {
        bool is_pressed = button->pressed && box_holds(current.area, at);
        self->has_mouse |= is_pressed;
        for (uint32_t i = current.first; i < current.end; i++) {
            const pc_slider *slider = &set->info.sliders[i];
            box row = row_of(set, &current, i);
            if (is_pressed && at.y >= row.y && at.y < row.y + row.height) self->held = slider;
            if (self->held != slider) continue;
            ok = slider->is_switch ? !is_pressed || flip(engine, set, slider, err)
                                   : drag(engine, set, slider, row, at.x, err);
        }
    }
    *took_mouse = self->has_mouse;
    if (!button->held && self->held) print_setting(engine, set, self->held);
    if (!button->held) *self = (panel){0};
    return ok;
}

// ---- Drawing

static void draw_label(canvas *to, const char *text, box area) {
    const text_style style = {TEXT_SIZE, TEXT_COLOR, PC_ALIGN_LEFT};
    printable label = printable_text(text);
    bool fits = canvas_text_width(to, label.text, TEXT_SIZE) <= area.width;
    int length = fits ? (int)strlen(label.text) : canvas_fit(to, label.text, TEXT_SIZE, area.width - TEXT_SIZE, false);
    canvas_print(to, area, style, "%.*s%s", length, label.text, fits ? "" : "…");
}

void panel_draw_switch(canvas *to, const char *label, box row, bool is_on) {
    box body = {row.x + row.width - SWITCH_WIDTH, row.y + (row.height - SWITCH_HEIGHT) / 2, SWITCH_WIDTH,
                SWITCH_HEIGHT};
    float radius = body.height / 2;
    draw_label(to, label, (box){row.x, row.y, row.width - SWITCH_WIDTH - CARD_END, row.height});
    canvas_fill(to, body, radius, is_on ? ACCENT_COLOR : TRACK_COLOR);
    canvas_fill_disc(to, is_on ? body.x + body.width - radius : body.x + radius, body.y + radius, KNOB, TEXT_COLOR);
}

// Enough to show a step, or about a hundredth of the range.
static int decimals_for(const pc_slider *slider) {
    enum { MOST = 6 };
    int decimals = 0;
    if (slider->step <= 0) return (int)fmin(fmax(ceil(-log10((slider->max - slider->min) / 100)), 0), MOST);
    while (decimals < MOST && fabs(remainder(slider->step * pow(10, decimals), 1)) > 1e-4) decimals++;
    return decimals;
}

static void draw_slider(canvas *to, const pc_slider *slider, box row, double value, bool is_held) {
    char reading[64];
    snprintf(reading, sizeof reading, "%.*f%s%s", decimals_for(slider), value, *slider->unit ? " " : "", slider->unit);
    box line = {row.x, row.y + 2, row.width, LINE};
    canvas_print(to, line, (text_style){TEXT_SIZE, is_held ? ACCENT_COLOR : DIM_COLOR, PC_ALIGN_RIGHT}, "%s", reading);
    line.width -= canvas_text_width(to, reading, TEXT_SIZE) + CARD_END;
    draw_label(to, slider->label, line);

    float share = (float)fmin(fmax((value - slider->min) / (slider->max - slider->min), 0), 1);
    float knob_x = row.x + KNOB / 2.0f + share * (row.width - KNOB), middle = row.y + TRACK_MIDDLE;
    box track = {row.x, middle - TRACK / 2.0f, row.width, TRACK};
    canvas_fill(to, track, TRACK, TRACK_COLOR);
    track.width = knob_x - row.x;
    canvas_fill(to, track, TRACK, ACCENT_COLOR);
    canvas_fill_disc(to, knob_x, middle, is_held ? KNOB + 2 : KNOB, TEXT_COLOR);
}

void panel_draw(const panel *self, canvas *to, const stage *set) {
    for (card current = {0}; next_card(set, to->height, &current) && current.area.x < to->width;) {
        canvas_fill(to, current.area, CARD_RADIUS, CARD_COLOR);
        for (uint32_t i = current.first; i < current.end; i++) {
            const pc_slider *slider = &set->info.sliders[i];
            double value = slider->min;
            pc_scene_file_get(to->engine, set->file, slider->path, &value, NULL);
            if (slider->is_switch)
                panel_draw_switch(to, slider->label, row_of(set, &current, i), value != 0);
            else
                draw_slider(to, slider, row_of(set, &current, i), value, slider == self->held);
        }
    }
}
