// Players, and the crossfades between their base clips.
#include "animation/player.h"

#include "animation/animations.h"

#include <float.h>
#include <string.h>

static const pc_fade FULL_WEIGHT = {.to = 1};

pc_player_record *pc_player_find(const pc_engine *engine, pc_player player, pc_error *err) {
    return pc_pool_find(&engine->animations->players, player.slot, player.generation, err);
}

bool pc_check_seconds(double seconds, const char *what, pc_error *err) {
    return pc_check_range(seconds, 0, FLT_MAX, what, err);
}

static bool allocate_poses(const pc_allocator *allocator, pc_player_record *player, pc_error *err) {
    pc_pose_buffer *poses[] = {&player->pose, &player->scratch, &player->still};
    size_t joints = player->rig->desc.joint_count, weights = player->rig->weight_count;
    size_t added_size = weights * sizeof(float);
    size_t pose_size = pc_round_up(joints * (sizeof(pc_transform) + sizeof(pc_channels)) + added_size, sizeof(float));
    char *next = player->memory = pc_allocate(allocator, 1, PC_COUNT_OF(poses) * pose_size + added_size, err);
    if (!next) return false;
    for (size_t i = 0; i < PC_COUNT_OF(poses); i++, next += pose_size) {
        poses[i]->transforms = (pc_transform *)next;
        poses[i]->weights = (float *)(poses[i]->transforms + joints);
        poses[i]->animated = (pc_channels *)(poses[i]->weights + weights);
    }
    player->added_weights = (float *)next;
    return true;
}

bool pc_player_create(pc_engine *engine, pc_rig rig, pc_player *out, pc_error *err) {
    pc_player handle = *out = (pc_player){0};
    const pc_rig_record *owner = pc_rig_find(engine, rig, err);
    pc_player_record *player =
        owner ? pc_pool_add(&engine->animations->players, &handle.slot, &handle.generation, err) : NULL;
    if (!player) return false;
    pc_playback at_rest = pc_playback_defaults();
    at_rest.clip = PC_NONE;
    *player = (pc_player_record){.handle = handle, .rig = owner, .base_count = 1};
    player->base[0] = pc_playhead_start(owner, &at_rest, FULL_WEIGHT);
    for (uint32_t i = 0; i < PC_MAX_LAYERS; i++) player->layers[i].head = player->base[0];
    if (!allocate_poses(&engine->context.allocator, player, err)) {
        pc_player_destroy(engine, handle);
        return false;
    }
    *out = handle;
    return true;
}

void pc_player_destroy(pc_engine *engine, pc_player player) {
    const pc_player_record *record = pc_player_find(engine, player, NULL);
    if (!record) return;
    pc_release(&engine->context.allocator, record->memory);
    pc_pool_remove(&engine->animations->players, player.slot);
}

static void copy_pose(const pc_rig_record *rig, const pc_pose_buffer *from, const pc_pose_buffer *to) {
    memcpy(to->transforms, from->transforms, rig->desc.joint_count * sizeof *to->transforms);
    memcpy(to->weights, from->weights, rig->weight_count * sizeof *to->weights);
    memcpy(to->animated, from->animated, rig->desc.joint_count * sizeof *to->animated);
}

static void resolve_base(pc_player_record *player) {
    const pc_rig_record *rig = player->rig;
    const pc_playhead *head = player->base;
    if (player->starts_from_still)
        copy_pose(rig, &player->still, &player->pose);
    else
        pc_pose_sample(rig, head->playback.clip, pc_playhead_position(head), &player->pose);
    while (++head < player->base + player->base_count) {
        pc_pose_sample(rig, head->playback.clip, pc_playhead_position(head), &player->scratch);
        pc_pose_crossfade(rig, &player->pose, &player->scratch, pc_fade_value(&head->weight), player->rule);
    }
}

void pc_player_resolve(const pc_engine *engine, pc_player_record *player) {
    resolve_base(player);
    if (player->layer_count) pc_player_apply_layers(engine, player);
}

// A clip that has faded all the way in hides those before it.
static void drop_hidden_clips(pc_player_record *player) {
    uint32_t first = player->base_count - 1;
    while (first && !pc_fade_is_over(&player->base[first].weight)) first--;
    if (!first) return;
    player->base_count -= first;
    memmove(player->base, player->base + first, player->base_count * sizeof *player->base);
    player->starts_from_still = false;
}

static void freeze_base(pc_player_record *player) {
    resolve_base(player);
    copy_pose(player->rig, &player->pose, &player->still);
    player->starts_from_still = true;
    player->base_count = 1;
}

bool pc_player_play(pc_engine *engine, pc_player player, const pc_playback *playback, float fade, pc_error *err) {
    pc_player_record *record = pc_player_find(engine, player, err);
    if (!record || !pc_check_playback(record->rig, playback, err) || !pc_check_seconds(fade, "crossfade time", err))
        return false;
    if (record->base_count == PC_MAX_BASE_CLIPS) freeze_base(record);
    record->base[record->base_count++] = pc_playhead_start(record->rig, playback, (pc_fade){.to = 1, .seconds = fade});
    drop_hidden_clips(record);
    return true;
}

bool pc_player_adjust(pc_engine *engine, pc_player player, const pc_playback *playback, pc_error *err) {
    pc_player_record *record = pc_player_find(engine, player, err);
    if (!record || !pc_check_playback(record->rig, playback, err)) return false;
    pc_playhead *head = &record->base[record->base_count - 1];
    *head = pc_playhead_start(record->rig, playback, head->weight);
    return true;
}

bool pc_player_set_absent_rule(pc_engine *engine, pc_player player, pc_absent_rule rule, pc_error *err) {
    pc_player_record *record = pc_player_find(engine, player, err);
    if (!record || !pc_check_range(rule, 0, PC_ABSENT_YIELDS, "absent rule", err)) return false;
    record->rule = rule;
    return true;
}

void pc_player_step(pc_player_record *player, double seconds) {
    for (uint32_t i = 0; i < player->base_count; i++) pc_playhead_advance(&player->base[i], seconds);
    for (uint32_t i = 0; i < player->layer_count; i++) pc_playhead_advance(&player->layers[i].head, seconds);
    drop_hidden_clips(player);
}

bool pc_player_advance(pc_engine *engine, pc_player player, double seconds, pc_error *err) {
    pc_player_record *record = pc_player_find(engine, player, err);
    if (!record || !pc_check_seconds(seconds, "the time to advance by", err)) return false;
    pc_player_step(record, seconds);
    return true;
}

bool pc_player_get_state(pc_engine *engine, pc_player player, pc_player_state *out, pc_error *err) {
    *out = (pc_player_state){0};
    const pc_player_record *record = pc_player_find(engine, player, err);
    if (!record) return false;
    const pc_playhead *head = &record->base[record->base_count - 1];
    *out = (pc_player_state){
        .rig = record->rig->handle,
        .playback = head->playback,
        .position = pc_playhead_position(head),
        .faded_in = pc_fade_value(&head->weight),
        .has_ended = pc_playhead_has_ended(head),
    };
    return true;
}

bool pc_player_get_pose(pc_engine *engine, pc_player player, pc_pose *out, pc_error *err) {
    *out = (pc_pose){0};
    pc_player_record *record = pc_player_find(engine, player, err);
    if (!record) return false;
    pc_player_resolve(engine, record);
    const pc_rig_record *rig = record->rig;
    *out = (pc_pose){record->pose.transforms, record->pose.weights, rig->desc.joint_count, rig->weight_count};
    return true;
}
