// Raindrops: their number, their sizes and the light that they scatter. docs/weather.md has the sources.
#pragma once

#include <petrichor/weather.h>

#define PC_SMALLEST_DROP 0.0003f
#define PC_LARGEST_DROP 0.006f
#define PC_TYPICAL_DROP 0.0015f // Half of steady rain's water comes in larger drops.
#define PC_STEADY_RAIN 10.0f    // The mm/h at which `drops` and wet rates are given.

// The Marshall-Palmer distribution of the drops in the air, between those two diameters.
typedef struct pc_drop_sizes {
    float slope; // For each metre of diameter.
    float span;  // The share of all drops above the smallest that are also below the largest.
} pc_drop_sizes;

pc_drop_sizes pc_rain_sizes(float rate); // For a rate above 0.
// The diameter that `quantile` of the drops are below.
float pc_rain_diameter(pc_drop_sizes sizes, float quantile);
// How many drops stand for this weather.
uint32_t pc_rain_drop_count(const pc_weather *weather);
// The light that a drop turns through an angle, over what an even scatterer would.
float pc_rain_phase(float cosine);
