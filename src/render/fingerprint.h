// Hashes of all that decides a picture, which tell when a kept one is stale. Each adds to the hash so far.
#pragma once

#include "base/random.h"

#include <string.h>

static inline uint64_t pc_hash_word(uint64_t hash, uint64_t word) { return pc_hash(pc_hash(hash + 1) + word); }

// `size` is a multiple of 4, and there is no padding.
static inline uint64_t pc_hash_words(uint64_t hash, const void *data, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const uint8_t *)data + at, sizeof word);
        hash = pc_hash_word(hash, word);
    }
    return hash;
}
