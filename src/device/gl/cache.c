// A set-associative cache of GL objects. Its size is fixed, so a frame never allocates for it.
#include "base/random.h"
#include "device/gl/context.h"

#include <string.h>

enum { WAYS = 8 };

bool pc_gl_cache_start(pc_gl *gl, pc_gl_cache *cache, uint32_t capacity, pc_error *err) {
    cache->entries = pc_allocate_zeroed(gl->allocator, capacity, sizeof *cache->entries, err);
    cache->capacity = capacity;
    return cache->entries != NULL;
}

void pc_gl_cache_drop(pc_gl_cache *cache, pc_gl_cached *entry) {
    if (cache->bound == entry->name) cache->bound = 0; // As GL does when it deletes a bound object.
    if (entry->name) cache->delete_names(1, &entry->name);
    entry->name = 0;
}

static pc_gl_cached *set_for(const pc_gl_cache *cache, const pc_gl_key *key) {
    enum { MULTIPLIER = 65599 }; // Any large odd number would do: pc_hash() does the mixing.
    uint64_t sum = 0;
    for (uint32_t i = 0; i < PC_GL_KEY_WORDS; i++) sum = sum * MULTIPLIER + key->words[i];
    return cache->entries + (uint32_t)pc_hash(sum) % (cache->capacity / WAYS) * WAYS;
}

static uint32_t age_of(const pc_gl_cache *cache, const pc_gl_cached *entry) {
    return entry->name ? cache->clock - entry->last_use : UINT32_MAX;
}

pc_gl_cached *pc_gl_cache_find(pc_gl_cache *cache, const pc_gl_key *key) {
    pc_gl_cached *set = set_for(cache, key), *oldest = set;
    cache->clock++;
    for (pc_gl_cached *entry = set; entry < set + WAYS; entry++) {
        if (entry->name && memcmp(&entry->key, key, sizeof *key) == 0) {
            entry->last_use = cache->clock;
            return entry;
        }
        if (age_of(cache, entry) > age_of(cache, oldest)) oldest = entry;
    }
    pc_gl_cache_drop(cache, oldest);
    *oldest = (pc_gl_cached){.key = *key, .last_use = cache->clock};
    return oldest;
}

void pc_gl_cache_forget(pc_gl_cache *cache, uint32_t first, uint32_t count, uint32_t value) {
    for (pc_gl_cached *entry = cache->entries; entry < cache->entries + cache->capacity; entry++)
        for (uint32_t i = first; entry->name && i < first + count; i++)
            if (entry->key.words[i] == value) pc_gl_cache_drop(cache, entry);
}
