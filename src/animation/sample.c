// Interpolation between keys, as in appendix C of the glTF 2.0 specification.
#include "animation/pose.h"
#include "base/maths.h"

#include <string.h>

// Where a moment lies among a track's keys.
typedef struct span {
    uint32_t key;  // The last one at or before the moment; or the first, if all are later.
    float share;   // Of the way to the next key. 0 at a key, and outside them all.
    float seconds; // Between the two.
} span;

// The moment must be at or after the first key, and before the last.
static uint32_t find_key(const float *times, uint32_t last, float moment) {
    // Most clips have evenly spaced keys, and then this guess is right.
    double even = ((double)moment - times[0]) / ((double)times[last] - times[0]) * last;
    uint32_t guess = pc_min_u32((uint32_t)even, last - 1);
    if (times[guess] <= moment && moment < times[guess + 1]) return guess;
    uint32_t low = 0, high = last;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(times[middle] <= moment ? &low : &high) = middle;
    }
    return low;
}

static span find_span(const pc_track *track, float moment) {
    const float *times = track->times;
    uint32_t last = track->key_count - 1;
    if (moment >= times[last]) return (span){.key = last};
    if (moment < times[0]) return (span){.key = 0};
    uint32_t key = find_key(times, last, moment);
    float seconds = times[key + 1] - times[key];
    return (span){key, (moment - times[key]) / seconds, seconds};
}

// A Hermite curve, arranged so that a track that stands still gives the same bits at every moment.
static void follow_curve(const float *from, const float *to, uint32_t width, span at, float *out) {
    const float *slope_out = from + width, *slope_in = to - width;
    float t = at.share, left = 1 - t;
    float of_rise = t * t * (3 - 2 * t), of_out = at.seconds * t * left * left, of_in = -at.seconds * t * t * left;
    for (uint32_t i = 0; i < width; i++)
        out[i] = pc_mix(from[i], to[i], of_rise) + of_out * slope_out[i] + of_in * slope_in[i];
}

static inline void sample_numbers(const pc_track *track, uint32_t width, span at, float *out) {
    const float *from = pc_track_value(track, width, at.key);
    if (at.share == 0 || track->interpolation == PC_INTERPOLATION_STEP) {
        memcpy(out, from, width * sizeof *out);
        return;
    }
    const float *to = pc_track_value(track, width, at.key + 1);
    if (track->interpolation == PC_INTERPOLATION_CUBIC)
        follow_curve(from, to, width, at, out);
    else
        for (uint32_t i = 0; i < width; i++) out[i] = pc_mix(from[i], to[i], at.share);
}

static pc_vec3 sample_vector(const pc_track *track, span at) {
    float v[3];
    sample_numbers(track, 3, at, v);
    return (pc_vec3){v[0], v[1], v[2]};
}

static pc_quat quat_of(const float q[4]) { return (pc_quat){q[0], q[1], q[2], q[3]}; }

static pc_quat sample_rotation(const pc_track *track, span at) {
    pc_quat from = quat_of(pc_track_value(track, 4, at.key));
    if (track->interpolation == PC_INTERPOLATION_CUBIC) {
        float q[4];
        sample_numbers(track, 4, at, q);
        return pc_quat_normalize_or(quat_of(q), pc_quat_normalize_or(from, from)); // A curve may pass through zero.
    }
    if (at.share == 0 || track->interpolation == PC_INTERPOLATION_STEP) return from;
    return pc_quat_slerp(from, quat_of(pc_track_value(track, 4, at.key + 1)), at.share);
}

void pc_pose_sample(const pc_rig_record *rig, uint32_t clip, float position, const pc_pose_buffer *out) {
    memcpy(out->transforms, rig->rest, rig->desc.joint_count * sizeof *out->transforms);
    memcpy(out->weights, rig->rest_weights, rig->weight_count * sizeof *out->weights);
    memset(out->animated, 0, rig->desc.joint_count * sizeof *out->animated);
    if (clip == PC_NONE) return;

    const pc_track *tracks = rig->desc.clips[clip].tracks;
    span at = {0};
    for (uint32_t i = 0; i < rig->desc.clips[clip].track_count; i++) {
        const pc_track *track = &tracks[i];
        if (i == 0 || track->times != tracks[i - 1].times) at = find_span(track, position);
        pc_transform *transform = &out->transforms[track->joint];
        out->animated[track->joint] |= pc_channel_bit(track->channel);
        switch (track->channel) {
        case PC_CHANNEL_TRANSLATION: transform->translation = sample_vector(track, at); break;
        case PC_CHANNEL_ROTATION: transform->rotation = sample_rotation(track, at); break;
        case PC_CHANNEL_SCALE: transform->scale = sample_vector(track, at); break;
        case PC_CHANNEL_WEIGHTS:
            sample_numbers(track, pc_track_width(track, rig->desc.joints), at,
                           out->weights + rig->first_weight[track->joint]);
            break;
        }
    }
}
