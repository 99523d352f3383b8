// Values that wander smoothly with time.
#pragma once

#include "base/random.h"
#include "base/scalar.h"

// A time that is as exact after years as at the start: `share` of a step after `steps` whole ones.
typedef struct pc_instant {
    uint64_t steps;
    float share;
} pc_instant;

// From -1 to 1. It eases from one random value to the next every `period` steps.
static inline float pc_wander(uint64_t seed, pc_instant time, uint32_t period) {
    uint64_t steps = time.steps + pc_hash(seed) % period, key = pc_hash(seed) + steps / period;
    pc_random from = {pc_hash(key)}, to = {pc_hash(key + 1)};
    float t = ((float)(steps % period) + time.share) / (float)period;
    return pc_mix(pc_random_between(&from, -1, 1), pc_random_between(&to, -1, 1), t * t * (3 - 2 * t));
}
