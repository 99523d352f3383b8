// What the viewer says over the scene: frame times, notices, the error of a bad save, and help.
#include "view.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAR_WIDTH = 2, GRAPH_HEIGHT = 22, SMALL_TEXT_SIZE = 11, PILL_HEIGHT = 28 };
_Static_assert(TIMES_WIDTH == TIMED_FRAMES * BAR_WIDTH + 2 * PADDING, "the graph fills its card");

void status_count_frame(status *self, double seconds) {
    const double longest_counted = 0.25; // Or one slow frame would use a notice up.
    if (seconds > 0) self->frame_seconds[self->frame_count++ % TIMED_FRAMES] = (float)seconds;
    self->notice_seconds -= fmin(seconds, longest_counted);
}

void status_notify(status *self, const char *what, const char *name) {
    const double seconds_shown = 2;
    snprintf(self->notice.text, sizeof self->notice.text, "%s %.1024s", what, printable_text(name).text);
    self->notice_seconds = seconds_shown;
    puts(self->notice.text);
    fflush(stdout);
}

// ---- Frame times

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Unlike the mean, it is not thrown by the pause for a reload or a screenshot.
static float median_seconds(const status *self, uint32_t count) {
    float sorted[TIMED_FRAMES];
    memcpy(sorted, self->frame_seconds, sizeof sorted);
    qsort(sorted, count, sizeof *sorted, compare_floats);
    return count ? sorted[(count - 1) / 2] : 0;
}

void status_draw_times(const status *self, canvas *to) {
    const float slow_frame = 1.0f / 29; // Just short of every other refresh at 60 Hz.
    uint32_t count = self->frame_count < TIMED_FRAMES ? (uint32_t)self->frame_count : TIMED_FRAMES;
    float median = median_seconds(self, count);
    const float inset = (TIMES_HEIGHT - 2 * LINE - GRAPH_HEIGHT) / 2.0f;
    box area = {to->width - MARGIN - TIMES_WIDTH, MARGIN, TIMES_WIDTH, TIMES_HEIGHT};
    canvas_fill(to, area, CARD_RADIUS, CARD_COLOR);

    box line = {area.x + PADDING, area.y + inset, TIMED_FRAMES * BAR_WIDTH, LINE};
    if (count) {
        canvas_print(to, line, (text_style){TEXT_SIZE, TEXT_COLOR, PC_ALIGN_LEFT}, "%.1f ms", 1000 * median);
        canvas_print(to, line, (text_style){TEXT_SIZE, DIM_COLOR, PC_ALIGN_RIGHT}, "%.0f fps", 1 / median);
    }
    line.y += LINE + GRAPH_HEIGHT;
    canvas_fill(to, (box){line.x, line.y - 1, line.width, 1}, 0, TRACK_COLOR);
    for (uint32_t age = 1; age <= count; age++) {
        float seconds = self->frame_seconds[(self->frame_count - age) % TIMED_FRAMES];
        float height = fmaxf(fminf(seconds / (2 * median), 1) * (GRAPH_HEIGHT - 2), 1);
        box bar = {line.x + line.width - (float)(age * BAR_WIDTH), line.y - height, BAR_WIDTH - 1, height};
        canvas_fill(to, bar, 0, seconds > slow_frame ? ACCENT_COLOR : DIM_COLOR);
    }
    line.y += 2;
    canvas_print(to, line, (text_style){SMALL_TEXT_SIZE, DIM_COLOR, PC_ALIGN_LEFT}, "H for help");
    if (self->is_paused) canvas_print(to, line, (text_style){SMALL_TEXT_SIZE, ACCENT_COLOR, PC_ALIGN_RIGHT}, "Paused");
}

// ---- Messages

// Returns the top of its card.
static float draw_error(const char *message, canvas *to) {
    const pc_rgba card_color = {0.06f, 0.004f, 0.005f, 0.94f}, heading_color = {1, 0.3f, 0.26f, 1};
    const float widest = 760, inset = 10;
    float width = fminf(to->width - 2 * MARGIN, widest), room = width - 2 * PADDING, height = LINE + 2 * inset;
    for (const char *rest = message; *rest; rest += canvas_fit(to, rest, TEXT_SIZE, room, true)) height += LINE;
    box area = {(to->width - width) / 2, fmaxf(to->height - MARGIN - height, MARGIN), width, height};
    canvas_fill(to, area, CARD_RADIUS, card_color);
    box line = {area.x + PADDING, area.y + inset, room, LINE};
    canvas_print(to, line, (text_style){TEXT_SIZE, heading_color, PC_ALIGN_LEFT}, "Still showing the last good save");
    for (const char *rest = message; *rest;) {
        int length = canvas_fit(to, rest, TEXT_SIZE, room, true);
        line.y += LINE;
        canvas_print(to, line, (text_style){TEXT_SIZE, TEXT_COLOR, PC_ALIGN_LEFT}, "%.*s", length, rest);
        rest += length;
    }
    return area.y;
}

static void draw_notice(const status *self, canvas *to, float bottom) {
    const double fade_seconds = 0.4;
    pc_rgba card_color = CARD_COLOR, text_color = TEXT_COLOR;
    text_color.a = (float)fmin(self->notice_seconds / fade_seconds, 1);
    card_color.a *= text_color.a;
    float width = canvas_text_width(to, self->notice.text, TEXT_SIZE) + 2 * PADDING;
    box area = {(to->width - width) / 2, bottom - MARGIN - PILL_HEIGHT, width, PILL_HEIGHT};
    canvas_fill(to, area, PILL_HEIGHT, card_color);
    canvas_print(to, area, (text_style){TEXT_SIZE, text_color, PC_ALIGN_CENTER}, "%s", self->notice.text);
}

static void draw_help(canvas *to, const pc_scene_file_info *info) {
    const bool is_side = info->side_view, walks = info->terrain.generation;
    enum { KEYS_WIDTH = 110, WIDTH = 340, ROW = 21, ROWS_FOR_3D = 3 };
    const char *const rows[][2] = {
        {walks ? "Arrows, drag" : "Drag, arrows", is_side ? "Pan"
                                                  : walks ? "Walk and look; Shift runs"
                                                          : "Orbit"},
        {is_side ? "Click" : "Right drag", is_side ? "Splash" : "Pan; also Shift and drag"},
        {"Wheel, + −", "Zoom"},
        {"Home", "Put the camera back"},
        {"Space", "Pause"},
        {"[ ]", "Choose a model's clip"},
        {"S", "Save a screenshot"},
        {"R", "Reload; so does saving the file"},
        {"F", "Full screen"},
        {"Tab", "Hide the panels"},
        {"Esc", "Close this, or quit"},
        {"Click", "Name the node there"},
        {"E", "Show the feature switches"},
        {"0-9, A N X B", "Switch a feature"},
    };
    pc_rgba card_color = CARD_COLOR;
    card_color.a = 0.96f;
    const size_t row_count = COUNT_OF(rows) - (is_side ? ROWS_FOR_3D : 0);
    float height = (float)(row_count * ROW + 2 * PADDING + ROW) + MARGIN / 2.0f;
    box area = {(to->width - WIDTH) / 2, fmaxf((to->height - height) / 2, 0), WIDTH, height};
    canvas_fill(to, area, CARD_RADIUS, card_color);
    box line = {area.x + PADDING, area.y + PADDING, WIDTH - 2 * PADDING, ROW};
    for (size_t i = 0; i < row_count; i++, line.y += ROW) {
        box keys = {line.x, line.y, KEYS_WIDTH - PADDING, ROW}, meaning = {line.x + KEYS_WIDTH, line.y, WIDTH, ROW};
        canvas_print(to, keys, (text_style){TEXT_SIZE, ACCENT_COLOR, PC_ALIGN_RIGHT}, "%s", rows[i][0]);
        canvas_print(to, meaning, (text_style){TEXT_SIZE, TEXT_COLOR, PC_ALIGN_LEFT}, "%s", rows[i][1]);
    }
    line.y += MARGIN / 2.0f;
    const char *device = pc_engine_device_name(to->engine);
    canvas_print(to, line, (text_style){SMALL_TEXT_SIZE, DIM_COLOR, PC_ALIGN_CENTER}, "%.*s",
                 canvas_fit(to, device, SMALL_TEXT_SIZE, line.width, true), device);
}

void status_draw_messages(const status *self, canvas *to, const pc_scene_file_info *info) {
    float bottom = self->error.text[0] ? draw_error(self->error.text, to) : to->height;
    if (self->shows_timeline) bottom = fminf(bottom, to->height - MARGIN - TIMELINE_HEIGHT);
    if (self->notice_seconds > 0) draw_notice(self, to, bottom);
    if (self->shows_help) draw_help(to, info);
}
