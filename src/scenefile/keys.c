// Values that change over time.
#include "scenefile/script.h"

#include <math.h>
#include <string.h>

const char *const pc_ease_names[] = {"step", "linear", "smooth", NULL};
const char *const pc_play_names[] = {"once", "loop", "ping_pong", NULL};

static uint32_t mask_of(pc_target target) { return (1u << pc_target_end(target)) - (1u << pc_target_first(target)); }

static bool drives(const pc_key_track *track, pc_target target) {
    return track->offset == target.offset && track->mask & mask_of(target);
}

void pc_keys_drop(pc_script *script, pc_target target) {
    for (pc_key_track *track = script->objects.items[target.object].tracks; track; track = track->next)
        if (drives(track, target)) track->mask &= ~mask_of(target);
}

static bool shift_number(pc_target target, double *number, double amount, pc_error *err) {
    return pc_field_check_number(target.field, pc_target_first(target), *number += amount, err);
}

bool pc_keys_shift(pc_script *script, pc_target target, double amount, pc_error *err) {
    uint32_t component = pc_target_first(target);
    for (pc_key_track *track = script->objects.items[target.object].tracks; track; track = track->next) {
        if (!drives(track, target)) continue;
        for (size_t i = 0; i < track->count; i++)
            if (!shift_number(target, &track->keys[i].numbers[component], amount, err)) return false;
        return true;
    }
    double number = pc_field_get(target.field, pc_target_value(script, target), component);
    if (!shift_number(target, &number, amount, err)) return false;
    pc_field_put(target.field, pc_target_value(script, target), component, number);
    return true;
}

static bool read_key(pc_target target, const pc_source *from, const pc_key *before, pc_key *key, pc_error *err) {
    if (pc_value_count(from->value) != 2) return pc_source_mismatch(from, "[time, value]", err);
    pc_source time = pc_source_item(from, 0), value = pc_source_item(from, 1);
    if (!pc_read_seconds(&time, &key->time, err) || !pc_read_numbers(target, &value, key->numbers, err)) return false;
    if (key->numbers[0] == PC_AUTO) return pc_source_mismatch(&value, "a number", err);
    return !before || key->time >= before->time
           || pc_source_fail(&time, err, "is %g, which is before the key at %g; times must not fall", key->time,
                             before->time);
}

static bool read_manner(const pc_source *from, pc_key_track *track, pc_error *err) {
    pc_source ease = pc_source_member(from, "ease"), play = pc_source_member(from, "play");
    pc_source offset = pc_source_member(from, "time_offset");
    uint32_t chosen_ease = PC_EASE_LINEAR, chosen_play = PC_PLAY_ONCE;
    if (!pc_read_choice(&ease, pc_ease_names, &chosen_ease, err)
        || !pc_read_choice(&play, pc_play_names, &chosen_play, err))
        return false;
    bool has_between = track->field->type != PC_FIELD_FLAG && track->field->type != PC_FIELD_CHOICE;
    track->ease = has_between ? chosen_ease : PC_EASE_STEP;
    track->play = chosen_play;
    return pc_read_seconds(&offset, &track->time_offset, err);
}

bool pc_read_keys(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    static const char *const members[] = {"keys", "ease", "play", "time_offset", "comment", NULL};
    pc_object *object = &script->objects.items[target.object];
    pc_source keys = pc_source_member(from, "keys");
    size_t count = pc_value_count(keys.value);
    if (!pc_source_check_members(from, members, err)) return false;
    if (target.field->fixed || !object->section->push)
        return pc_source_fail(from, err, "has keys, but it is fixed once the scene is loaded");
    if (count == 0) return pc_source_mismatch(&keys, "a list of one or more [time, value]", err);
    if (!pc_script_spend(script, (count + 1) * PC_FIELD_MAX_NUMBERS, from, err)) return false;
    pc_key_track *track = pc_arena_allocate_zeroed(&script->arena, 1, sizeof *track + count * sizeof(pc_key), err);
    if (!track) return false;
    *track =
        (pc_key_track){object->tracks, target.field, target.offset, mask_of(target), .last = {NAN}, .count = count};
    for (size_t i = 0; i < count; i++) {
        pc_source key = pc_source_item(&keys, i);
        if (!read_key(target, &key, i ? &track->keys[i - 1] : NULL, &track->keys[i], err)) return false;
    }
    if (!read_manner(from, track, err)) return false;
    if (!object->tracks && !pc_array_push(script->allocator, &script->keyed, target.object, err)) return false;
    pc_keys_drop(script, target);
    object->tracks = track;
    return true;
}

// The time within the keys that a time of the scene stands for.
static double local_time(const pc_key_track *track, double time) {
    double start = track->keys[0].time, length = track->keys[track->count - 1].time - start;
    time += track->time_offset;
    if (track->play == PC_PLAY_ONCE || length == 0) return time;
    double period = track->play == PC_PLAY_LOOP ? length : 2 * length, phase = fmod(time - start, period);
    if (phase < 0) phase += period;
    return start + (phase > length ? period - phase : phase);
}

static void evaluate(const pc_key_track *track, double time, double numbers[PC_FIELD_MAX_NUMBERS]) {
    size_t low = 0; // Becomes the last key that is not after the time, or the first.
    for (size_t high = track->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(track->keys[middle].time <= time ? &low : &high) = middle;
    }
    const pc_key *from = &track->keys[low], *to = from + 1;
    memcpy(numbers, from->numbers, sizeof from->numbers);
    if (low + 1 == track->count || time <= from->time || track->ease == PC_EASE_STEP) return;
    double share = (time - from->time) / (to->time - from->time);
    if (track->ease == PC_EASE_SMOOTH) share = share * share * (3 - 2 * share);
    for (int i = 0; i < PC_FIELD_MAX_NUMBERS; i++) numbers[i] += (to->numbers[i] - numbers[i]) * share;
    if (track->field->type == PC_FIELD_WHOLE) numbers[0] = floor(numbers[0]);
}

// A value that has come to rest is left alone, so that the game may take it over and the object costs nothing.
static bool apply_to(pc_script *script, pc_object *object, double time, pc_error *err) {
    bool changed = false;
    for (pc_key_track *track = object->tracks; track; track = track->next) {
        if (!track->mask) continue;
        double numbers[PC_FIELD_MAX_NUMBERS];
        evaluate(track, local_time(track, time), numbers);
        bool same = true;
        for (int i = 0; i < PC_FIELD_MAX_NUMBERS; i++) same &= numbers[i] == track->last[i];
        if (same) continue;
        if (!changed && !pc_object_pull(script, object, err)) return false;
        changed = true;
        memcpy(track->last, numbers, sizeof numbers);
        for (uint32_t i = 0; i < PC_FIELD_MAX_NUMBERS; i++)
            if (track->mask >> i & 1) pc_field_put(track->field, (char *)object->desc + track->offset, i, numbers[i]);
    }
    return !changed || pc_object_push(script, object, err);
}

static bool apply_all(pc_script *script, double steps, bool only_history, pc_error *err) {
    double time = pc_seconds_of_steps(steps);
    for (size_t i = 0; i < script->keyed.count; i++) {
        pc_object *object = &script->objects.items[script->keyed.items[i]];
        if ((!only_history || object->section->has_history) && !apply_to(script, object, time, err)) return false;
    }
    return true;
}

bool pc_keys_apply(pc_script *script, double steps, pc_error *err) { return apply_all(script, steps, false, err); }

bool pc_keys_apply_to_history(pc_script *script, double steps, pc_error *err) {
    return apply_all(script, steps, true, err);
}
