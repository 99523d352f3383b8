// A model's clips, on a card along the foot of the window: arrows choose one, and its track can be dragged.
#include "clip.h"
#include "view.h"

#include <math.h>
#include <stdio.h>

enum { WIDEST = 520, HEIGHT = TIMELINE_HEIGHT, ARROW_WIDTH = 34, TRACK_MIDDLE = 38 };

static box card_in(float width, float height) {
    float own = fminf(width - 2 * MARGIN, WIDEST);
    return (box){(width - own) / 2, height - MARGIN - HEIGHT, own, HEIGHT};
}

static box track_of(box card) {
    return (box){card.x + ARROW_WIDTH + KNOB / 2.0f, card.y + TRACK_MIDDLE - TRACK / 2.0f,
                 card.width - 2 * ARROW_WIDTH - KNOB, TRACK};
}

// The rest pose comes before the first clip and after the last.
static bool turn_to(pc_engine *engine, const stage *set, const clip_state *clip, int way, status *shown,
                    pc_error *err) {
    uint32_t places = clip->count + 1, place = (clip->index + 1 + places + (uint32_t)way) % places;
    char number[16] = "";
    if (place) snprintf(number, sizeof number, "%u", place - 1);
    clip_state chosen;
    if (!choose_clip(engine, set, number, err) || !seek_clip(engine, set, 0, err)
        || !get_clip(engine, set, &chosen, err))
        return false;
    status_notify(shown, "Clip:", !place ? "none" : *chosen.name ? chosen.name : number);
    return true;
}

bool timeline_handle(timeline *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, status *shown,
                     pc_error *err) {
    clip_state clip;
    if (!get_clip(engine, set, &clip, err)) return false;
    const pc_button *keys = frame->input->keys, *button = &frame->input->mouse.buttons[PC_MOUSE_LEFT];
    if (!button->held && !button->released) *self = (timeline){0};
    if (!clip.count) return true;
    box card = card_in((float)frame->width / frame->scale, (float)frame->height / frame->scale), track = track_of(card);
    pc_vec2 at = pointer_in(frame);
    int way = (keys[PC_KEY_RIGHT_BRACKET].pressed > 0) - (keys[PC_KEY_LEFT_BRACKET].pressed > 0);
    if (button->pressed && shown->shows_timeline && box_holds(card, at)) {
        way = (at.x > card.x + card.width - ARROW_WIDTH) - (at.x < card.x + ARROW_WIDTH);
        *self = (timeline){.has_mouse = true, .is_scrubbing = !way};
    }
    if (way) return turn_to(engine, set, &clip, way, shown, err);
    if (!self->is_scrubbing) return true;
    const double last_share = 0.999; // The very end would loop to the start.
    shown->is_paused = true;
    return seek_clip(engine, set, fmin(fmax((at.x - track.x) / track.width, 0), last_share) * clip.duration, err);
}

bool timeline_draw(canvas *to, const stage *set) {
    clip_state clip;
    if (!get_clip(to->engine, set, &clip, NULL) || !clip.count) return false;
    box card = card_in(to->width, to->height), track = track_of(card), line = {track.x, card.y + 8, track.width, LINE};
    const text_style arrow = {2 * TEXT_SIZE, TEXT_COLOR, PC_ALIGN_CENTER},
                     label = {TEXT_SIZE, TEXT_COLOR, PC_ALIGN_LEFT};
    canvas_fill(to, card, CARD_RADIUS, CARD_COLOR);
    canvas_print(to, (box){card.x, card.y, ARROW_WIDTH, HEIGHT}, arrow, "‹");
    canvas_print(to, (box){card.x + card.width - ARROW_WIDTH, card.y, ARROW_WIDTH, HEIGHT}, arrow, "›");
    canvas_fill(to, track, TRACK, TRACK_COLOR);
    if (clip.index == PC_NONE) {
        canvas_print(to, line, label, "At rest; %u clip%s", clip.count, plural(clip.count));
        return true;
    }
    printable name = printable_text(clip.name);
    canvas_print(to, line, label, "%u  %.*s", clip.index, canvas_fit(to, name.text, TEXT_SIZE, line.width / 2, false),
                 name.text);
    canvas_print(to, line, (text_style){TEXT_SIZE, DIM_COLOR, PC_ALIGN_RIGHT}, "%.2f / %.2f s", clip.position,
                 clip.duration);
    track.width *= clip.duration > 0 ? clip.position / clip.duration : 0;
    canvas_fill(to, track, TRACK, ACCENT_COLOR);
    canvas_fill_disc(to, track.x + track.width, card.y + TRACK_MIDDLE, KNOB, TEXT_COLOR);
    return true;
}
