// A basin at one moment, for drawing.
#pragma once

#include "side/moment.h"
#include "weather/waves.h"

// The metres of liquid between the viewer and what is in it. shaders/side/basin.frag has the same.
#define PC_BASIN_THICKNESS 0.8f

typedef struct pc_posed_basin {
    float left, right, bottom, level;
    const float *heights; // Above the level, as pc_columns_at() reads them.
    uint32_t count;
    float highest; // Of the heights.
} pc_posed_basin;

// The y of its surface.
static inline float pc_posed_basin_height(const pc_posed_basin *basin, float x) {
    return basin->level + pc_columns_at(basin->heights, basin->count, (x - basin->left) / (basin->right - basin->left));
}

// ---- liquid.c

// From 1 for water towards 0 for a liquid that is too thick to splash.
float pc_liquid_fluidity(const pc_liquid *liquid);
// The share of each colour that a metre of the liquid takes, as the exponent of the Beer-Lambert law.
pc_rgb pc_liquid_extinction(const pc_liquid *liquid);

// ---- glow.c

// The share of each colour that passes through `way` metres of it.
pc_rgb pc_liquid_transmittance(const pc_liquid *liquid, float way);
// The light `under` metres below its surface, where without the liquid there would be `light`.
pc_rgb pc_liquid_light_under(const pc_liquid *liquid, float under, pc_rgb light);
