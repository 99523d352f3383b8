#include "weather/wetness.h"

#include "weather/decay.h"
#include "weather/rain.h"

static const double TRACE = 0.001;           // A decay never ends by itself, so less than this counts as dry.
static const float PORE_ROOM = 0.6f;         // The share of its water that the most porous thing keeps in its pores.
static const float DEEPEST_DARKENING = 0.8f; // What full pores take from its colour.
static const float PUDDLE_DREGS = 0.1f;      // The wetness below which a puddle fades as well as shrinks.

pc_soaking pc_soaking_in(const pc_weather *weather, float wet_rate, float dry_rate, float exposure) {
    return (pc_soaking){(double)wet_rate * exposure * weather->rain / PC_STEADY_RAIN,
                        (double)dry_rate * weather->drying};
}

double pc_wetness_level(pc_soaking soaking) {
    return soaking.gain > 0 ? soaking.gain / (soaking.gain + soaking.loss) : 0;
}

double pc_wetness_after(double wetness, pc_soaking soaking, double seconds) {
    double level = pc_wetness_level(soaking);
    wetness += (level - wetness) * pc_decayed((soaking.gain + soaking.loss) * seconds);
    return wetness < TRACE && level < TRACE ? 0 : wetness;
}

// Water leaves through its surface, so the share that goes each second is inverse to its depth.
float pc_water_dry_rate(float depth) {
    const float of_a_puddle = 0.002f, thinnest = 0.05f; // Even the thinnest film outlasts a wall's.
    return of_a_puddle / pc_max(depth, thinnest);
}

pc_wet_look pc_wet_surface(float wetness, float porosity) {
    float pores = PORE_ROOM * porosity;
    return (pc_wet_look){1 - DEEPEST_DARKENING * pc_min(wetness / PORE_ROOM, porosity),
                         pc_max(wetness - pores, 0) / (1 - pores)};
}

pc_wet_look pc_wet_puddle(float wetness, float porosity) {
    float left = pc_min(wetness / PUDDLE_DREGS, 1);
    return (pc_wet_look){1 - DEEPEST_DARKENING * porosity * left, left};
}

float pc_puddle_width(float wetness) { return sqrtf(wetness); }
