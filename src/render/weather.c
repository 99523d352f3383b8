// A scene's weather, as a shot's shaders see it.
#include "render/shot.h"
#include "weather/wind.h"

static pc_vec4 row_of(const pc_soak_table *table, pc_soak_kind kind) {
    const double *row = table->wetness[kind];
    return (pc_vec4){(float)row[0], (float)row[1], (float)row[2], (float)row[3]};
}

static const double PATTERN_PERIOD = 240; // As in shaders/rain_rings.glsl.

static float wrapped(float metres) { return (float)(metres - PATTERN_PERIOD * floor(metres / PATTERN_PERIOD)); }

// Real drops are too small to see on a whole model, whose units may not be metres anyway. So a scene that is shaped
// like a thing, and not like a place, gets them in proportion to its size.
static float usual_spacing(const pc_scene_record *scene) {
    const float in_a_place = 0.012f, across_a_thing = 110, flattest_thing = 0.28f;
    const pc_bounds bounds = pc_bvh_bounds(&scene->bvh);
    const pc_vec3 size = pc_vec3_subtract(bounds.max, bounds.min);
    bool is_thing = size.y > flattest_thing * pc_max(size.x, size.z);
    return is_thing ? pc_vec3_length(size) / across_a_thing : in_a_place;
}

// The patterns must repeat with their period, so the count in one goes in coarse steps. That also keeps them still
// while a scene's bounds change a little.
static float beads_a_metre(const pc_scene_record *scene) {
    const float fewest = 64, most = 1 << 17; // In a period. Past that, floats could not tell them apart.
    float spacing = scene->climate.drop_spacing > 0 ? scene->climate.drop_spacing : usual_spacing(scene);
    float count = pc_clamp((float)PATTERN_PERIOD / spacing, fewest, most);
    return ldexpf(1, (int)rintf(pc_log2(count))) / (float)PATTERN_PERIOD;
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
                           .wind_speed = wind.speed,
                           .beads_a_metre = beads_a_metre(shot->scene)};
    for (int i = 0; i < PC_WIND_WAVES; i++) wet->gusts[i] = wind.waves[i];
}

// Nothing stays wet for longer than a puddle in the open.
bool pc_shot_is_wet(const pc_shot *shot) { return shot->block.wet.puddle.w > 0; }

uint64_t pc_wet_features(const pc_shot *shot, const pc_draw_item *item) {
    return pc_feature(PC_MESH_CONSTANT_IS_WET,
                      pc_shot_is_wet(shot) && item->mesh->topology == PC_TRIANGLES && item->material->desc.gets_wet);
}
