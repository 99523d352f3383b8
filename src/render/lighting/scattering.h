// The light of a clear sky, from the scattering of sunlight by air and haze above a round Earth.
//
// The sun stands towards -Z. Light is given as a share of the sun's illuminance above the air.
#pragma once

#include "base/vectors.h"

// The sky is made this much brighter beside the sun than it is, as a photographer lifts the shadows.
#define PC_SKY_GAIN 2.9f

enum { PC_SKY_ROWS = 40, PC_SKY_COLUMNS = 7 };

// What a ray collects, before the phase functions that say how much of it turns towards the eye.
typedef struct pc_scattered {
    pc_vec3 by_air, by_haze;
    pc_vec3 opacity;
} pc_scattered;

// All that changes quickly with direction is in the phase functions, so a small table holds the rest.
typedef struct pc_sky_table {
    pc_vec3 to_sun;
    pc_scattered rays[PC_SKY_ROWS][PC_SKY_COLUMNS]; // From the horizon up, and from the sun's side round.
    pc_vec3 glow;                                   // The radiance of light that has been scattered more than once.
    pc_vec3 ground;
} pc_sky_table;

void pc_sky_table_fill(pc_sky_table *table, float sun_elevation, float haze, pc_vec3 ground_color);
// The direction has unit length. The sun's disc is left out.
pc_vec3 pc_sky_radiance(const pc_sky_table *table, pc_vec3 direction);

// What is left of the sun's direct light at the ground.
pc_vec3 pc_sunlight(float sun_elevation, float haze);
// A measure of the whole sky's light that is quick to find, smooth, and above 0.
float pc_sky_brightness(float sun_elevation, float haze);
