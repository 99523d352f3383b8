// A scene's weather, as a shot's shaders see it.
#include "render/shot.h"
#include "weather/wind.h"

static pc_vec4 row_of(const pc_soak_table *table, pc_soak_kind kind) {
    const double *row = table->wetness[kind];
    return (pc_vec4){(float)row[0], (float)row[1], (float)row[2], (float)row[3]};
}

static float wrapped(float metres) {
    const double period = 240; // PATTERN_PERIOD in shaders/rain_rings.glsl.
    return (float)(metres - period * floor(metres / period));
}

void pc_shot_set_weather(pc_shot *shot) {
    const float rate_of_most_rings = 30; // In mm/h. Past it, rings would only hide each other.
    const pc_weather *weather = &shot->scene->weather;
    const pc_soak_table table = pc_scene_soak_table(shot->scene);
    const pc_vec3 eye = shot->eye.position;
    const pc_wind_field wind = pc_wind_field_at(weather, PC_SCENE_SEED, shot->view.time, eye.x, eye.z);
    pc_wet_struct *wet = &shot->block.wet;
    *wet = (pc_wet_struct){.wall = row_of(&table, PC_SOAK_WALL),
                           .ground = row_of(&table, PC_SOAK_GROUND),
                           .puddle = row_of(&table, PC_SOAK_PUDDLE),
                           .slant = pc_vec3_scale(shot->scene->climate.slant, -1),
                           .rate = weather->rain,
                           .anchor = {wrapped(eye.x), wrapped(eye.y), wrapped(eye.z)},
                           .ring_share = sqrtf(pc_min(weather->rain / rate_of_most_rings, 1)),
                           .wind_direction = wind.direction,
                           .wind_speed = wind.speed};
    for (int i = 0; i < PC_WIND_WAVES; i++) wet->gusts[i] = wind.waves[i];
}

// Nothing stays wet for longer than a puddle in the open.
bool pc_shot_is_wet(const pc_shot *shot) { return shot->block.wet.puddle.w > 0; }

uint64_t pc_wet_features(const pc_shot *shot, const pc_draw_item *item) {
    return pc_feature(PC_MESH_CONSTANT_IS_WET,
                      pc_shot_is_wet(shot) && item->mesh->topology == PC_TRIANGLES && item->material->desc.gets_wet);
}
