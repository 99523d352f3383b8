// An environment's light, gathered into a few beams that can each cast a shadow.
#pragma once

#include "base/vectors.h"
#include "image/bitmap.h"

enum { PC_BEAM_COUNT = 48 };

typedef struct pc_beam {
    pc_vec3 toward; // The middle of its light, before the environment is turned.
    pc_vec3 light;  // The beams' light adds up to 1 in the mean of the channels, or to 0.
    float spread;   // The radius, in radians, of an even disc that is spread as widely.
} pc_beam;

// `faces` are six squares of 16-bit floats with all their levels, and with each texel's solid angle in alpha.
bool pc_find_beams(const pc_allocator *allocator, const pc_bitmap *faces, pc_beam beams[PC_BEAM_COUNT], pc_error *err);
