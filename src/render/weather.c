// A scene's weather, as a shot's shaders see it.
#include "render/shot.h"
#include "weather/rain.h"
#include "weather/wind.h"

static pc_vec4 row_of(const pc_soak_table *table, pc_soak_kind kind) {
    const double *row = table->wetness[kind];
    return (pc_vec4){(float)row[0], (float)row[1], (float)row[2], (float)row[3]};
}

static const double PATTERN_PERIOD = 240; // As in shaders/rain_rings.glsl.

static float wrapped(float metres) { return (float)(metres - PATTERN_PERIOD * floor(metres / PATTERN_PERIOD)); }

static const float REAL_SPACING = 0.012f; // Metres between the beads of water on a real surface.

static bool is_shaped_like_a_thing(pc_vec3 size) {
    const float flattest = 0.28f;
    return size.y > flattest * pc_max(size.x, size.z);
}

// Real drops are too small to see on a whole model, whose units may not be metres anyway. So a scene that is shaped
// like a thing, and not like a place, gets them in proportion to its size.
static float usual_spacing(const pc_scene_record *scene) {
    const float across_a_thing = 110;
    const pc_bounds bounds = pc_bvh_bounds(&scene->bvh);
    const pc_vec3 size = pc_vec3_subtract(bounds.max, bounds.min);
    return is_shaped_like_a_thing(size) ? pc_vec3_length(size) / across_a_thing : REAL_SPACING;
}

// The patterns must repeat with their period, so the count in one goes in coarse steps. That also keeps them still
// while a scene's bounds change a little.
static float beads_a_metre(const pc_scene_record *scene) {
    const float fewest = 32, most = 1 << 17; // In a period. Fewer would show it; floats could not tell more apart.
    float spacing = scene->climate.drop_spacing > 0 ? scene->climate.drop_spacing : usual_spacing(scene);
    float count = pc_clamp((float)PATTERN_PERIOD / spacing, fewest, most);
    return ldexpf(1, (int)rintf(pc_log2(count))) / (float)PATTERN_PERIOD;
}

// The metres that a scene is taken to be across, if it is a model seen from outside; or else 0.
static float size_as_a_model(const pc_shot *shot, pc_bounds bounds) {
    const float of_a_thing = 2.5f, largest_flat = 20;
    const pc_vec3 size = pc_vec3_subtract(bounds.max, bounds.min), eye = shot->eye.position;
    const float across = pc_vec3_length(size);
    if (shot->scene->climate.drop_spacing > 0 || pc_bounds_is_empty(bounds) || !(across > 0)) return 0;
    if (is_shaped_like_a_thing(size)) return pc_distance_to_bounds(eye, bounds) > 0 ? of_a_thing : 0;
    bool is_outside = pc_vec3_length(pc_vec3_subtract(eye, pc_bounds_center(bounds))) > across / 2;
    return is_outside ? pc_clamp(across, of_a_thing, largest_flat) : 0;
}

// A model's scale goes in coarse steps, which keeps the drops in place while its bounds change a little.
float pc_rain_scale(const pc_shot *shot) {
    const pc_bounds bounds = pc_bvh_bounds(&shot->scene->bvh);
    const float size = size_as_a_model(shot, bounds), spacing = shot->scene->climate.drop_spacing;
    if (size == 0) return spacing > 0 ? spacing / REAL_SPACING : 1;
    return pc_exp2(rintf(pc_log2(pc_vec3_length(pc_vec3_subtract(bounds.max, bounds.min)) / size)));
}

// A model has no distance for haze to fill.
static float rain_extinction(const pc_shot *shot) {
    const float rate = shot->scene->weather.rain;
    if (rate == 0 || size_as_a_model(shot, pc_bvh_bounds(&shot->scene->bvh)) > 0) return 0;
    return pc_rain_extinction(rate) * shot->view.rain_haze / pc_rain_scale(shot);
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
    shot->block.rain_extinction = rain_extinction(shot);
}

// Nothing stays wet for longer than a puddle in the open.
bool pc_shot_is_wet(const pc_shot *shot) { return shot->block.wet.puddle.w > 0; }

uint64_t pc_wet_features(const pc_shot *shot, const pc_draw_item *item) {
    return pc_feature(PC_MESH_CONSTANT_IS_WET, pc_shot_is_wet(shot) && item->mesh->topology == PC_TOPOLOGY_TRIANGLES
                                                   && item->material->desc.gets_wet);
}
