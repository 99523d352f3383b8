#include "image/noise.h"

#include "base/easing.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/scalar.h"

// The height at an offset from a lattice point, of a plane through it that slopes in one of eight directions.
static float slope_height(uint64_t seed, uint32_t x, uint32_t y, pc_vec2 offset) {
    static const pc_vec2 directions[8] = {{1, 0},  {0.70710678f, 0.70710678f},   {0, 1},  {-0.70710678f, 0.70710678f},
                                          {-1, 0}, {-0.70710678f, -0.70710678f}, {0, -1}, {0.70710678f, -0.70710678f}};
    pc_vec2 slope = directions[pc_hash(seed ^ ((uint64_t)y << 32 | x)) % PC_COUNT_OF(directions)];
    return slope.x * offset.x + slope.y * offset.y;
}

// Perlin's gradient noise, from -1 to 1, on a lattice that wraps at the edges of the tile.
static float gradient_noise(uint64_t seed, uint32_t across, uint32_t down, pc_vec2 uv) {
    const float to_unit_range = 1.41421356f; // Four unit slopes reach the root of 1/2 in the middle of a cell.
    float u = uv.x * across, v = uv.y * down, s = u - floorf(u), t = v - floorf(v);
    uint32_t left = (uint32_t)u % across, right = (left + 1) % across, top = (uint32_t)v % down, low = (top + 1) % down;
    float upper = pc_mix(slope_height(seed, left, top, (pc_vec2){s, t}),
                         slope_height(seed, right, top, (pc_vec2){s - 1, t}), pc_smootherstep(s));
    float lower = pc_mix(slope_height(seed, left, low, (pc_vec2){s, t - 1}),
                         slope_height(seed, right, low, (pc_vec2){s - 1, t - 1}), pc_smootherstep(s));
    return pc_mix(upper, lower, pc_smootherstep(t)) * to_unit_range;
}

float pc_noise_at(pc_noise noise, pc_vec2 uv) {
    pc_random seeds = {noise.seed};
    float sum = 0, total_strength = 0, strength = 1;
    for (uint32_t octave = 0; octave < noise.octaves; octave++) {
        sum += strength * gradient_noise(pc_random_bits(&seeds), noise.across << octave, noise.down << octave, uv);
        total_strength += strength;
        strength *= noise.persistence;
    }
    return sum / total_strength;
}
