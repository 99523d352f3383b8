// The clips that a player lays over its base.
#include "animation/player.h"

#include <string.h>

pc_layer pc_layer_defaults(void) {
    return (pc_layer){.stamp = PC_STAMP, .playback = pc_playback_defaults(), .weight = 1};
}

static pc_layer no_layer(void) {
    pc_layer layer = pc_layer_defaults();
    layer.playback.clip = PC_NONE;
    return layer;
}

static bool is_there(const pc_layer_record *layer) { return layer->head.playback.clip != PC_NONE; }

static pc_player_record *find_with_layer(const pc_engine *engine, pc_player player, uint32_t index, pc_error *err) {
    pc_player_record *record = pc_player_find(engine, player, err);
    return record && pc_check_range(index, 0, PC_MAX_LAYERS - 1, "layer index", err) ? record : NULL;
}

static bool check_layer(const pc_engine *engine, const pc_rig_record *rig, const pc_layer *layer, pc_error *err) {
    if (!pc_check_stamp(layer->stamp, "layer", err) || !pc_check_playback(rig, &layer->playback, err)
        || !pc_check_range(layer->weight, 0, 1, "layer weight", err))
        return false;
    if (!layer->mask.generation) return true;
    const pc_mask_record *mask = pc_mask_find(engine, layer->mask, err);
    if (mask && mask->rig != rig)
        return pc_fail(err, PC_ERROR_ARGUMENT, "mask %u belongs to another rig than the player's", layer->mask.slot);
    return mask;
}

bool pc_player_set_layer(pc_engine *engine, pc_player player, uint32_t index, const pc_layer *layer, pc_error *err) {
    pc_player_record *record = find_with_layer(engine, player, index, err);
    const pc_layer wanted = layer ? *layer : no_layer();
    if (!record || !check_layer(engine, record->rig, &wanted, err)) return false;
    record->layers[index].head = pc_playhead_start(record->rig, &wanted.playback, (pc_fade){.to = wanted.weight});
    record->layers[index].mask = wanted.mask;
    record->layer_count = PC_MAX_LAYERS;
    while (record->layer_count && !is_there(&record->layers[record->layer_count - 1])) record->layer_count--;
    return true;
}

bool pc_player_get_layer(pc_engine *engine, pc_player player, uint32_t index, pc_layer *out, pc_error *err) {
    *out = no_layer();
    const pc_player_record *record = find_with_layer(engine, player, index, err);
    if (!record) return false;
    const pc_layer_record *layer = &record->layers[index];
    if (is_there(layer))
        *out = (pc_layer){PC_STAMP, layer->head.playback, layer->mask, pc_fade_value(&layer->head.weight)};
    return true;
}

bool pc_player_fade_layer(pc_engine *engine, pc_player player, uint32_t index, float weight, float seconds,
                          pc_error *err) {
    pc_player_record *record = find_with_layer(engine, player, index, err);
    if (!record || !pc_check_range(weight, 0, 1, "layer weight", err)
        || !pc_check_seconds(seconds, "layer fade time", err))
        return false;
    if (!is_there(&record->layers[index]))
        return pc_fail(err, PC_ERROR_ARGUMENT, "there is no layer %u to fade; set it first", index);
    pc_fade *fade = &record->layers[index].head.weight;
    *fade = (pc_fade){.from = pc_fade_value(fade), .to = weight, .seconds = seconds};
    return true;
}

void pc_player_apply_layers(const pc_engine *engine, pc_player_record *player) {
    const pc_rig_record *rig = player->rig;
    memset(player->added_weights, 0, rig->weight_count * sizeof(float));
    for (uint32_t i = 0; i < player->layer_count; i++) {
        const pc_layer_record *layer = &player->layers[i];
        const pc_mask_record *mask = pc_mask_find(engine, layer->mask, NULL);
        float weight = pc_fade_value(&layer->head.weight);
        bool has_lost_mask = layer->mask.generation && !mask;
        if (!is_there(layer) || weight == 0 || has_lost_mask) continue;
        pc_pose_sample(rig, layer->head.playback.clip, pc_playhead_position(&layer->head), &player->scratch);
        pc_pose_overlay(rig, &player->pose, &player->scratch, mask ? mask->holds : NULL, weight, player->rule,
                        player->added_weights);
    }
    pc_pose_add_weights(rig, &player->pose, player->added_weights);
}
