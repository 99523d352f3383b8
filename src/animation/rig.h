// What stands behind a pc_rig and a pc_mask.
#pragma once

#include "base/arena.h"

#include <petrichor/animation.h>

// A set of pc_channel values.
typedef uint8_t pc_channels;
static inline pc_channels pc_channel_bit(pc_channel channel) { return (pc_channels)(1u << channel); }

typedef struct pc_rig_record {
    pc_rig handle;
    pc_arena memory;  // Holds all that is pointed to here.
    pc_rig_desc desc; // Rotations have length 1, but for cubic keys. Neighbouring tracks share their times if equal.
    float *durations; // Of each clip.
    pc_transform *rest;
    float *rest_weights;    // Those of each joint in turn.
    uint32_t *first_weight; // Where each joint's start among them.
    uint32_t weight_count;
} pc_rig_record;

typedef struct pc_mask_record {
    pc_mask handle;
    const pc_rig_record *rig;
    bool *holds; // For each joint.
} pc_mask_record;

pc_rig_record *pc_rig_find(const pc_engine *engine, pc_rig rig, pc_error *err);
const pc_mask_record *pc_mask_find(const pc_engine *engine, pc_mask mask, pc_error *err);
bool pc_check_rig(const pc_allocator *allocator, const pc_rig_desc *desc, pc_error *err);

// The numbers in one value.
static inline uint32_t pc_track_width(const pc_track *track, const pc_joint *joints) {
    if (track->channel == PC_CHANNEL_WEIGHTS) return joints[track->joint].weight_count;
    return track->channel == PC_CHANNEL_ROTATION ? 4 : 3;
}

// A cubic key is three values in a row.
enum { PC_SLOPE_IN, PC_CUBIC_VALUE, PC_SLOPE_OUT, PC_CUBIC_PARTS };
static inline size_t pc_track_parts(const pc_track *track) {
    return track->interpolation == PC_INTERPOLATION_CUBIC ? PC_CUBIC_PARTS : 1;
}

// The value at a key, without its slopes.
static inline const float *pc_track_value(const pc_track *track, uint32_t width, size_t key) {
    bool is_cubic = track->interpolation == PC_INTERPOLATION_CUBIC;
    return track->values + width * (is_cubic ? key * PC_CUBIC_PARTS + PC_CUBIC_VALUE : key);
}
