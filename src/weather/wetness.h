// The water that a thing holds, from 0 to 1, and what it does to its look.
#pragma once

#include <petrichor/weather.h>

#define PC_WET_RATE 0.1f        // The share of its free room that a thing fills each second in steady rain.
#define PC_SOLID_DRY_RATE 0.05f // The share of its water that it loses each second.

// Wetness w follows dw/dt = gain (1 - w) - loss w.
typedef struct pc_soaking {
    double gain, loss;
} pc_soaking;

typedef struct pc_wet_look {
    float darkening; // Multiplies the colour.
    float film;      // The share of it that water covers.
} pc_wet_look;

// `exposure` is the share of the rain that reaches the thing.
pc_soaking pc_soaking_in(const pc_weather *weather, float wet_rate, float dry_rate, float exposure);
// Where it settles: 0 if no rain arrives.
double pc_wetness_level(pc_soaking soaking);
// The exact solution, so one long step gives what many short ones do.
double pc_wetness_after(double wetness, pc_soaking soaking, double seconds);
// For water from 0, barely a film, to 1, a puddle.
float pc_water_dry_rate(float depth);

pc_wet_look pc_wet_surface(float wetness, float porosity);
// A puddle dries by shrinking, and what is left of it stays a mirror almost to the end.
pc_wet_look pc_wet_puddle(float wetness, float porosity);
float pc_puddle_width(float wetness); // As a share of its full width.
