#include "side/roles.h"
#include "weather/wetness.h"
#include "weather/wind.h"

pc_side_desc pc_side_defaults(void) {
    return (pc_side_desc){
        .stamp = PC_STAMP,
        .seed = 1,
        .camera = {.center = {0, 2}, .height = 10, .aspect = 16.0f / 9},
        .ground = {.present = true, .extent = 9, .eye_height = 1.7f, .nearest = 5, .color = {0.1f, 0.1f, 0.1f}},
        .night = {.ambient = {0.06f, 0.08f, 0.15f}, .glow = 1},
        .weather = pc_weather_defaults(),
        .mirror = {.squash = 1},
        .gravity = PC_GRAVITY,
        .particles = 4096,
    };
}

pc_element_desc pc_element_defaults(void) {
    return (pc_element_desc){
        .stamp = PC_STAMP,
        .name = "",
        .scale = {1, 1},
        .visible = true,
        .size = {1, 1},
        .anchor = {0.5f, 0.5f},
        .thickness = 0.05f,
        .sheet = {.uv_max = {1, 1}, .columns = 1, .rows = 1, .frame_count = 1, .frame_rate = 10},
        .tiles = {.columns = 1},
        .text = {.string = "", .size = 0.5f},
        .color = {1, 1, 1, 1},
        .gradient = {.color = {1, 1, 1, 1}, .from = {0.5f, 0}, .to = {0.5f, 1}},
        .reflection = {.base = PC_AUTO, .tint = {1, 1, 1, 1}},
        .wetting = {.wetness = PC_AUTO, .porosity = 0.5f, .wet_rate = PC_WET_RATE, .dry_rate = PC_AUTO},
        .catcher = {.back = -1000},
        .light = {.color = {1, 1, 1},
                  .intensity = 5,
                  .range = 8,
                  .radius = 0.1f,
                  .spread = 0.5f,
                  .bulb = true,
                  .shadows = true},
        .water = {.depth = 1, .reflectivity = 1, .tint = {1, 1, 1}, .rim = 0.35f, .chop = 1, .line = PC_AUTO},
        .basin = pc_basin_defaults(),
        .body = pc_body_defaults(),
        .emitter = {.rate = 20, .spray = pc_spray_defaults()},
    };
}
