// What a rig's descriptor must satisfy, so that playing it needs no checks.
#include "animation/rig.h"
#include "base/maths.h"

static bool check_finite(const float *numbers, size_t count, const char *what, pc_error *err) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i])) return pc_fail(err, PC_ERROR_ARGUMENT, "%s %zu is not finite", what, i);
    return true;
}

static bool is_rotation(const float q[4]) {
    return check_finite(q, 4, "", NULL) && (q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0);
}

static bool check_joint(const pc_joint *joint, uint32_t index, pc_error *err) {
    const pc_quat q = joint->rest.rotation;
    if (joint->parent != PC_NONE && joint->parent >= index)
        return pc_fail(err, PC_ERROR_ARGUMENT, "its parent is %u; it must be an earlier joint or PC_NONE",
                       joint->parent);
    if (!pc_vec3_is_finite(joint->rest.translation) || !pc_vec3_is_finite(joint->rest.scale))
        return pc_fail(err, PC_ERROR_ARGUMENT, "its rest translation or scale is not finite");
    if (!is_rotation((const float[]){q.x, q.y, q.z, q.w}))
        return pc_fail(err, PC_ERROR_ARGUMENT, "its rest rotation is %g, %g, %g, %g; it must have length 1", q.x, q.y,
                       q.z, q.w);
    return !joint->rest_weights || check_finite(joint->rest_weights, joint->weight_count, "rest weight", err);
}

static bool check_times(const pc_track *track, pc_error *err) {
    if (!check_finite(track->times, track->key_count, "the time of key", err)) return false;
    for (uint32_t key = 0; key < track->key_count; key++)
        if (track->times[key] < (key ? track->times[key - 1] : 0))
            return pc_fail(err, PC_ERROR_ARGUMENT, "key %u is at %g seconds; times must be 0 or more and never fall",
                           key, track->times[key]);
    return true;
}

static bool check_values(const pc_track *track, uint32_t width, pc_error *err) {
    size_t key_size = width * pc_track_parts(track);
    for (uint32_t key = 0; key < track->key_count; key++) {
        if (!check_finite(track->values + key * key_size, key_size, "number", err))
            return pc_fail_within(err, "key %u", key);
        if (track->channel == PC_CHANNEL_ROTATION && !is_rotation(pc_track_value(track, width, key)))
            return pc_fail(err, PC_ERROR_ARGUMENT, "key %u is a rotation of length 0; it must have length 1", key);
    }
    return true;
}

// `taken` has the channels of each joint that the clip's earlier tracks animate.
static bool check_track(const pc_rig_desc *rig, const pc_track *track, pc_channels *taken, pc_error *err) {
    if (track->joint >= rig->joint_count)
        return pc_fail(err, PC_ERROR_ARGUMENT, "there is no joint %u; the rig has %u", track->joint, rig->joint_count);
    if (!pc_check_range(track->channel, 0, PC_CHANNEL_WEIGHTS, "channel", err)
        || !pc_check_range(track->interpolation, 0, PC_INTERPOLATION_CUBIC, "interpolation", err))
        return false;
    if (taken[track->joint] & pc_channel_bit(track->channel))
        return pc_fail(err, PC_ERROR_ARGUMENT, "an earlier track animates the same channel of joint %u", track->joint);
    taken[track->joint] |= pc_channel_bit(track->channel);
    uint32_t width = pc_track_width(track, rig->joints);
    if (!width) return pc_fail(err, PC_ERROR_ARGUMENT, "it animates weights, but joint %u has none", track->joint);
    if (!track->key_count || !track->times || !track->values)
        return pc_fail(err, PC_ERROR_ARGUMENT, "it needs at least one key, with times and values");
    return check_times(track, err) && check_values(track, width, err);
}

static bool check_clip(const pc_rig_desc *rig, const pc_clip *clip, pc_channels *taken, pc_error *err) {
    if (clip->track_count && !clip->tracks)
        return pc_fail(err, PC_ERROR_ARGUMENT, "it counts %u tracks but has none", clip->track_count);
    for (uint32_t i = 0; i < clip->track_count; i++)
        if (!check_track(rig, &clip->tracks[i], taken, err)) return pc_fail_within(err, "track %u", i);
    for (uint32_t i = 0; i < clip->track_count; i++) taken[clip->tracks[i].joint] = 0;
    return true;
}

bool pc_check_rig(const pc_allocator *allocator, const pc_rig_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "rig", err)) return false;
    if (desc->joint_count && !desc->joints)
        return pc_fail(err, PC_ERROR_ARGUMENT, "rig counts %u joints but has none", desc->joint_count);
    if (desc->clip_count && !desc->clips)
        return pc_fail(err, PC_ERROR_ARGUMENT, "rig counts %u clips but has none", desc->clip_count);
    double weight_count = 0;
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        if (!check_joint(&desc->joints[i], i, err)) return pc_fail_within(err, "rig joint %u", i);
        weight_count += desc->joints[i].weight_count;
    }
    if (!pc_check_range(weight_count, 0, UINT32_MAX, "the rig's count of weights", err)) return false;

    pc_channels *taken = pc_allocate_zeroed(allocator, desc->joint_count, sizeof *taken, err);
    bool ok = taken;
    for (uint32_t i = 0; ok && i < desc->clip_count; i++)
        ok = check_clip(desc, &desc->clips[i], taken, err) || pc_fail_within(err, "rig clip %u", i);
    pc_release(allocator, taken);
    return ok;
}
