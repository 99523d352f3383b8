#include "geometry/key_set.h"

#include "base/random.h"

#include <string.h>

enum { FEWEST_SLOTS = 64, MAX_SLOTS = 1 << 30 };

static bool are_equal(const uint32_t *a, const uint32_t *b, uint32_t words) {
    for (uint32_t i = 0; i < words; i++)
        if (a[i] != b[i]) return false;
    return true;
}

// The slot that holds the key, or the empty one where it belongs.
static uint32_t *find_slot(const pc_key_set *set, const uint32_t *key) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < set->key_words; i++) hash = pc_hash(hash + key[i]);
    for (;; hash++) {
        uint32_t *slot = &set->slots[hash & (set->slot_count - 1)];
        if (!*slot || are_equal(key, set->keys + (size_t)(*slot - 1) * set->key_words, set->key_words)) return slot;
    }
}

// The table is never more than half full, which keeps searches short.
static bool grow(pc_key_set *set, pc_error *err) {
    if (set->slot_count == MAX_SLOTS) return pc_fail(err, PC_ERROR_UNSUPPORTED, "more than %u vertices", set->count);
    pc_key_set grown = *set;
    size_t key_size = set->key_words * sizeof *set->keys;
    grown.slot_count = set->slot_count ? 2 * set->slot_count : FEWEST_SLOTS;
    grown.slots = pc_allocate_zeroed(set->allocator, grown.slot_count, sizeof *grown.slots, err);
    grown.keys = pc_allocate(set->allocator, grown.slot_count / 2, key_size, err);
    if (!grown.slots || !grown.keys) {
        pc_key_set_release(&grown);
        return false;
    }
    if (set->keys) memcpy(grown.keys, set->keys, set->count * key_size);
    for (uint32_t i = 0; i < set->count; i++) *find_slot(&grown, grown.keys + (size_t)i * set->key_words) = i + 1;
    pc_key_set_release(set);
    *set = grown;
    return true;
}

bool pc_key_set_add(pc_key_set *set, const uint32_t *key, uint32_t *number, pc_error *err) {
    if (set->count == set->slot_count / 2 && !grow(set, err)) return false;
    uint32_t *slot = find_slot(set, key);
    if (!*slot) {
        memcpy(set->keys + (size_t)set->count * set->key_words, key, set->key_words * sizeof *key);
        *slot = ++set->count;
    }
    *number = *slot - 1;
    return true;
}

bool pc_key_set_find(const pc_key_set *set, const uint32_t *key, uint32_t *number) {
    uint32_t slot = set->count ? *find_slot(set, key) : 0;
    *number = slot - 1;
    return slot != 0;
}

void pc_key_set_release(pc_key_set *set) {
    pc_release(set->allocator, set->keys);
    pc_release(set->allocator, set->slots);
    *set = (pc_key_set){.allocator = set->allocator, .key_words = set->key_words};
}
