#include "base/pool.h"

#include <inttypes.h>
#include <string.h>

enum { SLOTS_PER_PAGE = 64 };

typedef struct slot_state {
    uint32_t generation, next_free;
    bool live;
} slot_state;

typedef struct pc_pool_page {
    slot_state states[SLOTS_PER_PAGE];
    _Alignas(16) unsigned char items[];
} page;

static slot_state *state_of(const pc_pool *pool, uint32_t slot) {
    return &pool->pages.items[slot / SLOTS_PER_PAGE]->states[slot % SLOTS_PER_PAGE];
}

static void *item_of(const pc_pool *pool, uint32_t slot) {
    return pool->pages.items[slot / SLOTS_PER_PAGE]->items + slot % SLOTS_PER_PAGE * pool->item_size;
}

static bool add_free_slot(pc_pool *pool, pc_error *err) {
    if (pool->slot_count == UINT32_MAX) return pc_fail(err, PC_ERROR_MEMORY, "no %s handles are left", pool->kind);
    if (pool->slot_count % SLOTS_PER_PAGE == 0) {
        if (!pc_array_reserve(pool->allocator, &pool->pages, pool->pages.count + 1, err)) return false;
        page *added = pc_allocate(pool->allocator, 1, sizeof(page) + SLOTS_PER_PAGE * pool->item_size, err);
        if (!added) return false;
        pool->pages.items[pool->pages.count++] = added;
    }
    *state_of(pool, pool->slot_count) = (slot_state){.generation = 1};
    pool->free_list = ++pool->slot_count;
    return true;
}

void *pc_pool_add(pc_pool *pool, uint32_t *slot, uint32_t *generation, pc_error *err) {
    if (!pool->free_list && !add_free_slot(pool, err)) return NULL;
    *slot = pool->free_list - 1;
    slot_state *state = state_of(pool, *slot);
    pool->free_list = state->next_free;
    state->live = true;
    *generation = state->generation;
    return memset(item_of(pool, *slot), 0, pool->item_size);
}

void *pc_pool_find(const pc_pool *pool, uint32_t slot, uint32_t generation, pc_error *err) {
    const slot_state *state = slot < pool->slot_count ? state_of(pool, slot) : NULL;
    if (state && state->live && state->generation == generation) return item_of(pool, slot);
    bool stale = state && generation != 0 && generation < state->generation;
    pc_error_set(err, PC_ERROR_HANDLE, "%s %" PRIu32 " %s", pool->kind, slot,
                 stale ? "was destroyed" : "was never created");
    return NULL;
}

void *pc_pool_at(const pc_pool *pool, uint32_t slot) {
    return slot < pool->slot_count && state_of(pool, slot)->live ? item_of(pool, slot) : NULL;
}

void pc_pool_remove(pc_pool *pool, uint32_t slot) {
    slot_state *state = state_of(pool, slot);
    state->live = false;
    if (++state->generation == UINT32_MAX) return; // Retired: a wrapped counter would revive old handles.
    state->next_free = pool->free_list;
    pool->free_list = slot + 1;
}

void pc_pool_release(pc_pool *pool) {
    for (size_t i = 0; i < pool->pages.count; i++) pc_release(pool->allocator, pool->pages.items[i]);
    pc_release(pool->allocator, pool->pages.items);
    *pool = (pc_pool){.allocator = pool->allocator, .kind = pool->kind, .item_size = pool->item_size};
}
