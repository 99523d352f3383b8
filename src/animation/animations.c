// The lifetimes that join rigs, masks and players.
#include "animation/animations.h"

#include "animation/player.h"

bool pc_animations_create(pc_engine *engine, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    engine->animations = pc_allocate(allocator, 1, sizeof(pc_animations), err);
    if (!engine->animations) return false;
    *engine->animations = (pc_animations){
        .rigs = {.allocator = allocator, .kind = "rig", .item_size = sizeof(pc_rig_record)},
        .masks = {.allocator = allocator, .kind = "mask", .item_size = sizeof(pc_mask_record)},
        .players = {.allocator = allocator, .kind = "player", .item_size = sizeof(pc_player_record)},
    };
    return true;
}

void pc_rig_destroy(pc_engine *engine, pc_rig rig) {
    pc_animations *all = engine->animations;
    pc_rig_record *record = pc_rig_find(engine, rig, NULL);
    if (!record) return;
    for (uint32_t slot = 0; slot < all->players.slot_count; slot++) {
        const pc_player_record *player = pc_pool_at(&all->players, slot);
        if (player && player->rig == record) pc_player_destroy(engine, player->handle);
    }
    for (uint32_t slot = 0; slot < all->masks.slot_count; slot++) {
        const pc_mask_record *mask = pc_pool_at(&all->masks, slot);
        if (mask && mask->rig == record) pc_mask_destroy(engine, mask->handle);
    }
    pc_arena_release(&record->memory);
    pc_pool_remove(&all->rigs, rig.slot);
}

void pc_animations_destroy(pc_engine *engine) {
    pc_animations *all = engine->animations;
    if (!all) return;
    for (uint32_t slot = 0; slot < all->rigs.slot_count; slot++) {
        const pc_rig_record *rig = pc_pool_at(&all->rigs, slot);
        if (rig) pc_rig_destroy(engine, rig->handle);
    }
    pc_pool_release(&all->rigs);
    pc_pool_release(&all->masks);
    pc_pool_release(&all->players);
    pc_release(&engine->context.allocator, all);
}
