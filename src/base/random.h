// Seeded random numbers that are the same everywhere: SplitMix64 (Steele, Lea and Flood, 2014).
#pragma once

#include <stdint.h>

// Set `state` to any seed.
typedef struct pc_random {
    uint64_t state;
} pc_random;

// Scrambles a number so that each bit of it decides every bit of the result.
static inline uint64_t pc_hash(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

static inline uint64_t pc_random_bits(pc_random *random) { return pc_hash(random->state += 0x9e3779b97f4a7c15u); }

// From 0 up to, but not including, `count`.
static inline uint32_t pc_random_below(pc_random *random, uint32_t count) {
    return (uint32_t)((pc_random_bits(random) >> 32) * count >> 32);
}

static inline float pc_random_between(pc_random *random, float low, float high) {
    return low + (high - low) * ((float)(pc_random_bits(random) >> 40) * 0x1p-24f);
}
