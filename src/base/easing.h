// Curves that rise from 0 to 1 and are level at both ends.
#pragma once

#include "base/scalar.h"

// As GLSL's, but `from` may be the greater.
static inline float pc_smoothstep(float from, float to, float x) {
    float t = pc_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// For `t` from 0 to 1. Its curvature is 0 at the ends too, so the lattice of a noise does not show.
static inline float pc_smootherstep(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }
