#include "weather/wind.h"

#include "weather/decay.h"

// In steps. They have no common factor, so the two swings never fall into a rhythm.
enum { SWELL_PERIOD = 211, FLURRY_PERIOD = 47 };
static const float FLURRY_SHARE = 0.3f;

float pc_wind_at(const pc_weather *weather, uint64_t seed, pc_instant time) {
    float swing = pc_mix(pc_wander(seed, time, SWELL_PERIOD), pc_wander(~seed, time, FLURRY_PERIOD), FLURRY_SHARE);
    return weather->wind * (1 + weather->gusts * swing);
}

// At terminal speed drag balances weight, so each metre a second of airspeed gives g / fall_speed of acceleration.
float pc_drag_response(float fall_speed, float seconds) { return (float)pc_decayed(seconds * PC_GRAVITY / fall_speed); }
