// The rules by which crossfades and layers combine poses.
#include "animation/pose.h"
#include "base/maths.h"

// How one joint of a pose moves towards another.
typedef struct blend {
    pc_channels moved; // These move by `share`,
    pc_channels taken; // but for these, which go all the way.
    float share;
} blend;

// A side that leaves a channel alone already holds its rest value, so resting needs no work.
static blend plan(pc_channels own, pc_channels other, float share, pc_absent_rule rule) {
    if (rule == PC_ABSENT_RESTS) return (blend){.moved = own | other, .share = share};
    return (blend){.moved = other, .taken = other & ~own, .share = share};
}

static float share_of(blend b, pc_channel channel) {
    if (!(b.moved & pc_channel_bit(channel))) return 0;
    return b.taken & pc_channel_bit(channel) ? 1 : b.share;
}

// Exact at both ends.
static float mix(float from, float to, float share) {
    return share == 0 ? from : share == 1 ? to : pc_mix(from, to, share);
}

static pc_vec3 mix_vectors(pc_vec3 from, pc_vec3 to, float share) {
    return (pc_vec3){mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.z, to.z, share)};
}

static void mix_transform(pc_transform *own, const pc_transform *other, blend b) {
    own->translation = mix_vectors(own->translation, other->translation, share_of(b, PC_CHANNEL_TRANSLATION));
    own->rotation = pc_quat_slerp(own->rotation, other->rotation, share_of(b, PC_CHANNEL_ROTATION));
    own->scale = mix_vectors(own->scale, other->scale, share_of(b, PC_CHANNEL_SCALE));
}

void pc_pose_crossfade(const pc_rig_record *rig, const pc_pose_buffer *pose, const pc_pose_buffer *other, float share,
                       pc_absent_rule rule) {
    for (uint32_t joint = 0; joint < rig->desc.joint_count; joint++) {
        blend b = plan(pose->animated[joint], other->animated[joint], share, rule);
        if (!b.moved) continue;
        pose->animated[joint] |= other->animated[joint];
        mix_transform(&pose->transforms[joint], &other->transforms[joint], b);
        for (uint32_t i = rig->first_weight[joint], end = i + rig->desc.joints[joint].weight_count; i < end; i++)
            pose->weights[i] = mix(pose->weights[i], other->weights[i], share_of(b, PC_CHANNEL_WEIGHTS));
    }
}

void pc_pose_overlay(const pc_rig_record *rig, const pc_pose_buffer *pose, const pc_pose_buffer *layer,
                     const bool *mask, float share, pc_absent_rule rule, float *added) {
    for (uint32_t joint = 0; joint < rig->desc.joint_count; joint++) {
        pc_channels driven = layer->animated[joint];
        if (!driven || (mask && !mask[joint])) continue;
        blend b = plan(pose->animated[joint] & driven, driven, share, rule);
        pose->animated[joint] |= driven;
        mix_transform(&pose->transforms[joint], &layer->transforms[joint], b);
        if (!(driven & pc_channel_bit(PC_CHANNEL_WEIGHTS))) continue;
        for (uint32_t i = rig->first_weight[joint], end = i + rig->desc.joints[joint].weight_count; i < end; i++)
            added[i] += share * layer->weights[i];
    }
}

void pc_pose_add_weights(const pc_rig_record *rig, const pc_pose_buffer *pose, const float *added) {
    for (uint32_t i = 0; i < rig->weight_count; i++)
        if (added[i] != 0) pose->weights[i] = pc_min(pose->weights[i] + added[i], pc_max(pose->weights[i], 1));
}
