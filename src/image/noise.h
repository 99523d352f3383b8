// Noise that tiles, for patterns.
#pragma once

#include <petrichor/maths.h>

typedef struct pc_noise {
    uint64_t seed;
    uint32_t across, down; // Cells of the coarsest layer in a tile.
    uint32_t octaves;
    float persistence;
} pc_noise;

// From -1 to 1, though seldom past a third of that. `uv` is from 0 to 1.
float pc_noise_at(pc_noise noise, pc_vec2 uv);
