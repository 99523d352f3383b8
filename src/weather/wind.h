// The wind, and how drag hands it on to a drop.
#pragma once

#include "weather/noise.h"

#include <petrichor/weather.h>

#define PC_GRAVITY 9.81f

// Towards +X, with its gusts.
float pc_wind_at(const pc_weather *weather, uint64_t seed, pc_instant time);
// The share of the gap between its sideways speed and the wind's that a drop closes in `seconds`.
float pc_drag_response(float fall_speed, float seconds);
