// The clip that a model plays.
#pragma once

#include "stage.h"

typedef struct clip_state {
    uint32_t index, count; // The index is PC_NONE at rest, and the count is 0 for anything but a model with clips.
    const char *name;
    float position, duration;
} clip_state;

bool get_clip(pc_engine *engine, const stage *set, clip_state *out, pc_error *err);
// By name or number, or "" for the rest pose.
bool choose_clip(pc_engine *engine, const stage *set, const char *clip, pc_error *err);
// Makes the present moment this far into the clip.
bool seek_clip(pc_engine *engine, const stage *set, double seconds, pc_error *err);
// As pc_view_frame_scene(), for all the places that the clip takes the model to. The scene must be at time 0.
bool frame_clip(pc_engine *engine, const stage *set, pc_error *err);
