// The wind, and how drag hands it on to a drop.
#pragma once

#include "weather/noise.h"

#include <petrichor/weather.h>

#define PC_GRAVITY 9.81f
#define PC_TURN (2 * 3.14159265358979323846) // In radians, as a double.

// A number of turns, however large, as an angle from 0 to one turn.
static inline float pc_wrapped_phase(double turns) { return (float)(PC_TURN * (turns - floor(turns))); }

enum { PC_WIND_WAVES = 4 };

// The wind about one place at one moment. At an offset from there, its speed is
//     speed + sum of wave.w * sin(wave.x * offset.x + wave.y * offset.z + wave.z)
// The phases are wrapped, so a shader can take these as they are, however far or late that is.
typedef struct pc_wind_field {
    pc_vec2 direction; // In x and z, of length 1.
    float speed;
    pc_vec4 waves[PC_WIND_WAVES];
} pc_wind_field;

pc_vec2 pc_wind_direction(const pc_weather *weather);
pc_wind_field pc_wind_field_at(const pc_weather *weather, uint64_t seed, double seconds, double x, double z);
// Along its direction, at an offset in x and z.
float pc_wind_speed(const pc_wind_field *field, pc_vec2 offset);

// The share of the gap between its sideways speed and the wind's that a drop closes in `seconds`.
float pc_drag_response(float fall_speed, float seconds);
