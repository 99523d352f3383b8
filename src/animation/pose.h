// Poses: sampling one from a clip, and combining two.
#pragma once

#include "animation/rig.h"

// A channel that is not animated holds its rest value.
typedef struct pc_pose_buffer {
    pc_transform *transforms;
    float *weights;
    pc_channels *animated; // For each joint.
} pc_pose_buffer;

// `position` is in seconds. A `clip` of PC_NONE gives the rest pose.
void pc_pose_sample(const pc_rig_record *rig, uint32_t clip, float position, const pc_pose_buffer *out);

// Moves all of `pose` a `share` of the way to `other`.
void pc_pose_crossfade(const pc_rig_record *rig, const pc_pose_buffer *pose, const pc_pose_buffer *other, float share,
                       pc_absent_rule rule);
// The same for only what `layer` animates within `mask`, which is NULL for every joint. The layer's morph weights,
// times `share`, are gathered in `added` instead.
void pc_pose_overlay(const pc_rig_record *rig, const pc_pose_buffer *pose, const pc_pose_buffer *layer,
                     const bool *mask, float share, pc_absent_rule rule, float *added);
// Adds what the layers have gathered. It takes no weight past 1, nor further past than it already is.
void pc_pose_add_weights(const pc_rig_record *rig, const pc_pose_buffer *pose, const float *added);
