// Time: where a clip has got to, and how far a fade has gone.
#pragma once

#include "animation/rig.h"

// Moves evenly from one value to another.
typedef struct pc_fade {
    float from, to;
    double elapsed, seconds;
} pc_fade;

static inline bool pc_fade_is_over(const pc_fade *fade) { return fade->elapsed >= fade->seconds; }
float pc_fade_value(const pc_fade *fade);

// One clip of a player.
typedef struct pc_playhead {
    pc_playback playback;
    double excess; // What rounding has added to the time so far, to be taken off the next step.
    float duration;
    pc_fade weight;
} pc_playhead;

bool pc_check_playback(const pc_rig_record *rig, const pc_playback *playback, pc_error *err);
pc_playhead pc_playhead_start(const pc_rig_record *rig, const pc_playback *playback, pc_fade weight);
void pc_playhead_advance(pc_playhead *head, double seconds);
// From 0 to the duration.
float pc_playhead_position(const pc_playhead *head);
bool pc_playhead_has_ended(const pc_playhead *head);
