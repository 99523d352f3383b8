// What stands behind a pc_player.
#pragma once

#include "animation/playhead.h"
#include "animation/pose.h"

// Clips whose crossfades were cut short keep playing, up to this many. Then they give way to a still of their blend.
enum { PC_MAX_BASE_CLIPS = 4 };

typedef struct pc_layer_record {
    pc_playhead head; // Its clip is PC_NONE if the layer is not there.
    pc_mask mask;
} pc_layer_record;

typedef struct pc_player_record {
    pc_player handle;
    const pc_rig_record *rig;
    pc_absent_rule rule;
    void *memory; // Holds the next four.
    pc_pose_buffer pose, scratch, still;
    float *added_weights;

    bool starts_from_still; // `still` stands in for the first of the base clips.
    uint32_t base_count, layer_count;
    pc_playhead base[PC_MAX_BASE_CLIPS];   // Each fades in over the blend of those before it.
    pc_layer_record layers[PC_MAX_LAYERS]; // None is there from `layer_count` on.
} pc_player_record;

pc_player_record *pc_player_find(const pc_engine *engine, pc_player player, pc_error *err);
bool pc_check_seconds(double seconds, const char *what, pc_error *err);

// These two change nothing but the player, so jobs may call them.
void pc_player_step(pc_player_record *player, double seconds);
// Brings `pose` up to date.
void pc_player_resolve(const pc_engine *engine, pc_player_record *player);

// Blends the layers over the base clips' pose. (layers.c)
void pc_player_apply_layers(const pc_engine *engine, pc_player_record *player);
