// A basin at one moment, for drawing.
#pragma once

#include "side/moment.h"

typedef struct pc_posed_basin {
    float left, right, bottom, level;
    const float *heights; // Above the level, as pc_columns_at() reads them.
    uint32_t count;
    float highest; // Of the heights.
} pc_posed_basin;

// ---- liquid.c

// From 1 for water towards 0 for a liquid that is too thick to splash.
float pc_liquid_fluidity(const pc_liquid *liquid);
// The share of each colour that a metre of the liquid takes, as the exponent of the Beer-Lambert law.
pc_rgb pc_liquid_extinction(const pc_liquid *liquid);
