// Objects of one kind, found by a slot and a generation. An object never moves.
#pragma once

#include "base/memory.h"

// Set the first three fields and leave the rest zero.
typedef struct pc_pool {
    const pc_allocator *allocator;
    const char *kind; // For messages: "material".
    size_t item_size;
    PC_ARRAY(struct pc_pool_page *) pages;
    uint32_t slot_count; // Every live object has a slot below this.
    uint32_t free_list;  // One more than the first free slot, or 0.
} pc_pool;

// A zeroed object and its handle's two halves, or NULL.
void *pc_pool_add(pc_pool *pool, uint32_t *slot, uint32_t *generation, pc_error *err);
// The object, or NULL with an error that tells a destroyed handle from one that never was.
void *pc_pool_find(const pc_pool *pool, uint32_t slot, uint32_t generation, pc_error *err);
// The object in a slot, or NULL if it holds none. For walking a pool.
void *pc_pool_at(const pc_pool *pool, uint32_t slot);
// Frees a live slot. Its handles fail from now on, even after the slot is used again.
void pc_pool_remove(pc_pool *pool, uint32_t slot);
void pc_pool_release(pc_pool *pool);
