// Numbers distinct keys from 0 in the order of their first appearance. It is how vertices are welded.
#pragma once

#include "base/memory.h"

// Set the first two fields and leave the rest zero.
typedef struct pc_key_set {
    const pc_allocator *allocator;
    uint32_t key_words; // The length of every key.
    uint32_t count;
    uint32_t *keys;  // In order, one after another.
    uint32_t *slots; // A hash table of numbers plus one.
    uint32_t slot_count;
} pc_key_set;

// The key is new if `*number` comes back equal to the count before the call.
bool pc_key_set_add(pc_key_set *set, const uint32_t *key, uint32_t *number, pc_error *err);
// False if it was never added.
bool pc_key_set_find(const pc_key_set *set, const uint32_t *key, uint32_t *number);
void pc_key_set_release(pc_key_set *set);
