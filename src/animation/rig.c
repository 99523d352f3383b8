// Copying a rig, and looking things up in it.
#include "animation/rig.h"

#include "animation/animations.h"
#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

pc_rig_desc pc_rig_defaults(void) { return (pc_rig_desc){.stamp = PC_STAMP}; }

pc_rig_record *pc_rig_find(const pc_engine *engine, pc_rig rig, pc_error *err) {
    return pc_pool_find(&engine->animations->rigs, rig.slot, rig.generation, err);
}

float pc_clip_duration(const pc_clip *clip) {
    float duration = 0;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const pc_track *track = &clip->tracks[i];
        if (track->key_count) duration = pc_max(duration, track->times[track->key_count - 1]);
    }
    return duration;
}

static void *copy_of(pc_rig_record *rig, const void *items, size_t count, size_t size, pc_error *err) {
    void *copy = pc_arena_allocate(&rig->memory, count, size, err);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

static bool keep_name(pc_rig_record *rig, const char **name, pc_error *err) {
    *name = *name ? pc_arena_copy_text(&rig->memory, *name, strlen(*name), err) : "";
    return *name;
}

static bool keep_joints(pc_rig_record *rig, pc_error *err) {
    uint32_t count = rig->desc.joint_count;
    for (uint32_t i = 0; i < count; i++) rig->weight_count += rig->desc.joints[i].weight_count;
    pc_joint *joints = copy_of(rig, rig->desc.joints, count, sizeof *joints, err);
    rig->desc.joints = joints;
    rig->rest = pc_arena_allocate(&rig->memory, count, sizeof *rig->rest, err);
    rig->first_weight = pc_arena_allocate(&rig->memory, count, sizeof *rig->first_weight, err);
    rig->rest_weights = pc_arena_allocate_zeroed(&rig->memory, rig->weight_count, sizeof(float), err);
    if (!joints || !rig->rest || !rig->first_weight || !rig->rest_weights) return false;

    for (uint32_t i = 0, first = 0; i < count; first += joints[i++].weight_count) {
        pc_joint *joint = &joints[i];
        joint->rest.rotation = pc_quat_normalize_or(joint->rest.rotation, joint->rest.rotation);
        rig->rest[i] = joint->rest;
        rig->first_weight[i] = first;
        if (joint->rest_weights)
            memcpy(rig->rest_weights + first, joint->rest_weights, joint->weight_count * sizeof(float));
        joint->rest_weights = rig->rest_weights + first;
        if (!keep_name(rig, &joint->name, err)) return false;
    }
    return true;
}

static bool have_same_times(const pc_track *a, const pc_track *b) {
    return a->key_count == b->key_count && memcmp(a->times, b->times, a->key_count * sizeof(float)) == 0;
}

static bool keep_track(pc_rig_record *rig, pc_track *track, const pc_track *previous, pc_error *err) {
    size_t key_size = pc_track_width(track, rig->desc.joints) * pc_track_parts(track) * sizeof(float);
    void *values = copy_of(rig, track->values, track->key_count, key_size, err);
    if (!values) return false;
    track->values = values;
    // A cubic key stays as it is, because its slopes are in proportion to it.
    if (track->channel == PC_CHANNEL_ROTATION && track->interpolation != PC_INTERPOLATION_CUBIC)
        for (pc_quat *q = values, *end = q + track->key_count; q < end; q++) *q = pc_quat_normalize_or(*q, *q);
    track->times = previous && have_same_times(previous, track)
                       ? previous->times
                       : copy_of(rig, track->times, track->key_count, sizeof(float), err);
    return track->times;
}

static bool keep_clips(pc_rig_record *rig, pc_error *err) {
    pc_clip *clips = copy_of(rig, rig->desc.clips, rig->desc.clip_count, sizeof *clips, err);
    rig->desc.clips = clips;
    rig->durations = pc_arena_allocate(&rig->memory, rig->desc.clip_count, sizeof(float), err);
    if (!clips || !rig->durations) return false;
    for (uint32_t i = 0; i < rig->desc.clip_count; i++) {
        pc_clip *clip = &clips[i];
        rig->durations[i] = pc_clip_duration(clip);
        pc_track *tracks = copy_of(rig, clip->tracks, clip->track_count, sizeof *tracks, err);
        clip->tracks = tracks;
        if (!tracks || !keep_name(rig, &clip->name, err)) return false;
        for (uint32_t t = 0; t < clip->track_count; t++)
            if (!keep_track(rig, &tracks[t], t ? &tracks[t - 1] : NULL, err)) return false;
    }
    return true;
}

bool pc_rig_create(pc_engine *engine, const pc_rig_desc *desc, pc_rig *out, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_rig handle = *out = (pc_rig){0};
    if (!pc_check_rig(allocator, desc, err)) return false;
    pc_rig_record *rig = pc_pool_add(&engine->animations->rigs, &handle.slot, &handle.generation, err);
    if (!rig) return false;
    *rig = (pc_rig_record){.handle = handle, .memory = {.allocator = allocator}, .desc = *desc};
    if (!keep_joints(rig, err) || !keep_clips(rig, err)) {
        pc_rig_destroy(engine, handle);
        return false;
    }
    *out = handle;
    return true;
}

bool pc_rig_get(pc_engine *engine, pc_rig rig, pc_rig_desc *out, pc_error *err) {
    const pc_rig_record *record = pc_rig_find(engine, rig, err);
    *out = record ? record->desc : pc_rig_defaults();
    return record;
}

static bool fail_listing_clips(const pc_rig_desc *rig, const char *name, pc_error *err) {
    if (!rig->clip_count) return pc_fail(err, PC_ERROR_ARGUMENT, "there is no clip \"%s\"; there are no clips", name);
    char list[sizeof err->message / 2];
    size_t length = 0;
    for (uint32_t i = 0; i < rig->clip_count && length < sizeof list; i++)
        length +=
            (size_t)snprintf(list + length, sizeof list - length, "%s%u \"%s\"", i ? ", " : "", i, rig->clips[i].name);
    return pc_fail(err, PC_ERROR_ARGUMENT, "there is no clip \"%s\"; the clips are %s%s", name, list,
                   length < sizeof list ? "" : "...");
}

bool pc_rig_find_clip(pc_engine *engine, pc_rig rig, const char *name, uint32_t *out, pc_error *err) {
    *out = PC_NONE;
    const pc_rig_record *record = pc_rig_find(engine, rig, err);
    if (!record) return false;
    if (!name) return pc_fail(err, PC_ERROR_ARGUMENT, "the clip's name is NULL");
    const pc_rig_desc *desc = &record->desc;
    unsigned long long found = 0;
    while (found < desc->clip_count && strcmp(desc->clips[found].name, name) != 0) found++;
    bool is_number = *name && !name[strspn(name, "0123456789")];
    if (found == desc->clip_count && is_number) found = strtoull(name, NULL, 10);
    if (found >= desc->clip_count) return fail_listing_clips(desc, name, err);
    *out = (uint32_t)found;
    return true;
}
