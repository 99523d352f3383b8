// Raindrops: their number, their sizes and the light that they scatter. docs/weather.md has the sources.
#pragma once

#include <petrichor/weather.h>

#define PC_SMALLEST_DROP 0.0003f
#define PC_LARGEST_DROP 0.006f
#define PC_TYPICAL_DROP 0.0015f // Half of steady rain's water comes in larger drops.
#define PC_STEADY_RAIN 10.0f    // The mm/h at which `drops` and wet rates are given.
#define PC_RAIN_ASYMMETRY 0.7f  // The mean cosine of the angle through which drops turn light.

// The Marshall-Palmer distribution of the drops in the air, between the smallest and the largest.
typedef struct pc_drop_sizes {
    float slope; // For each metre of diameter.
    float span;  // The share of all drops above the smallest that are also below the largest.
} pc_drop_sizes;

pc_drop_sizes pc_rain_sizes(float rate); // For a rate above 0.
// The diameter that `quantile` of the drops are below.
float pc_rain_diameter(pc_drop_sizes sizes, float quantile);
// The share of all the drops' cross-section, and so of the light that they turn, in those below a diameter.
float pc_rain_area_below(pc_drop_sizes sizes, float diameter);
// How many drops stand for this weather.
uint32_t pc_rain_drop_count(const pc_weather *weather);
// The light that a drop turns through an angle, over what an even scatterer would.
float pc_rain_phase(float cosine);
// The share of light that rain of this rate turns aside in a metre.
float pc_rain_extinction(float rate);

// A drop is drawn as a streak. These are its width, over that of a drop of a millimetre, and how strongly it shows.
float pc_streak_width(const pc_drop *drop);
float pc_streak_strength(const pc_drop *drop);
