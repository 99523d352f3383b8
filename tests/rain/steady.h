// Weather with no gusts, and wetness, for the stage's scene.
#pragma once

#include "screen/large.h"

enum { PIXELS = LARGE * LARGE };

static inline pc_weather set_rain(float rate, float wind, uint32_t drops) {
    pc_weather weather = pc_weather_defaults();
    weather.rain = rate, weather.wind = wind, weather.gusts = 0, weather.drops = drops;
    assert_ok(pc_scene_set_weather(stage.engine, stage.scene, &weather, &err));
    return weather;
}

static inline void set_wetness(float wetness) {
    assert_ok(pc_scene_set_wetness(stage.engine, stage.scene, wetness, &err));
}

// A green sky for light_with(), in which a mirror shows how it is tilted.
static inline pc_rgb brighter_overhead(pc_vec3 direction) { return (pc_rgb){0, 50 * fmaxf(direction.y, 0), 0}; }
