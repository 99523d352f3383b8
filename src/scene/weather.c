// A 3D scene's weather.
#include "scene/scene.h"
#include "weather/fields.h"
#include "weather/rain.h"
#include "weather/wind.h"

pc_soak_table pc_scene_soak_table(const pc_scene_record *scene) {
    const pc_climate *climate = &scene->climate;
    if (!climate->has_history) return pc_soak_table_settled(&scene->weather);
    return pc_soak_table_after(climate->wetness, &scene->weather,
                               (double)(climate->steps - climate->changed_at) * PC_STEP);
}

void pc_scene_drift(const pc_scene_record *scene, double seconds, double drift[2]) {
    const pc_vec2 direction = pc_wind_direction(&scene->weather);
    const double distance = scene->weather.wind * (seconds - (double)scene->climate.changed_at * PC_STEP);
    drift[0] = scene->climate.drift[0] + direction.x * distance;
    drift[1] = scene->climate.drift[1] + direction.y * distance;
}

// Brings what is remembered up to the present, before a change.
static void catch_up(pc_scene_record *scene) {
    pc_climate *climate = &scene->climate;
    climate->wetness = pc_scene_soak_table(scene);
    pc_scene_drift(scene, (double)climate->steps * PC_STEP, climate->drift);
    climate->changed_at = climate->steps;
}

static pc_vec3 slant_of(const pc_weather *weather) {
    const pc_vec2 way = pc_wind_direction(weather), wind = {way.x * weather->wind, way.y * weather->wind};
    return pc_vec3_normalize_or((pc_vec3){wind.x, -pc_rain_fall_speed(PC_TYPICAL_DROP), wind.y}, (pc_vec3){0, -1, 0});
}

bool pc_scene_set_weather(pc_engine *engine, pc_scene scene, const pc_weather *weather, pc_error *err) {
    pc_scene_record *record = pc_scene_find(engine, scene, err);
    if (!record || !pc_check_stamp(weather->stamp, "weather", err)
        || !pc_fields_check(&pc_weather_fields, weather, "weather", err))
        return false;
    catch_up(record);
    record->weather = *weather;
    if (weather->rain > 0) record->climate.slant = slant_of(weather);
    return true;
}

bool pc_scene_step(pc_engine *engine, pc_scene scene, pc_error *err) {
    pc_scene_record *record = pc_scene_find(engine, scene, err);
    if (!record) return false;
    if (!record->climate.has_history) catch_up(record);
    record->climate.has_history = true;
    record->climate.steps++;
    for (pc_drawable *drawable = record->stepped; drawable; drawable = drawable->next_stepped) drawable->step(drawable);
    return true;
}

bool pc_scene_set_wetness(pc_engine *engine, pc_scene scene, float wetness, pc_error *err) {
    pc_scene_record *record = pc_scene_find(engine, scene, err);
    if (!record || !pc_check_range(wetness, 0, 1, "wetness", err)) return false;
    catch_up(record);
    record->climate.wetness = pc_soak_table_even(wetness);
    record->climate.has_history = true;
    return true;
}

bool pc_scene_set_drop_spacing(pc_engine *engine, pc_scene scene, float spacing, pc_error *err) {
    pc_scene_record *record = pc_scene_find(engine, scene, err);
    if (!record || !pc_check_range(spacing, 0, PC_FAR, "drop spacing", err)) return false;
    record->climate.drop_spacing = spacing;
    return true;
}

bool pc_scene_get_wetness(pc_engine *engine, pc_scene scene, float exposure, pc_wetness *out, pc_error *err) {
    const pc_scene_record *record = pc_scene_find(engine, scene, err);
    *out = (pc_wetness){0};
    if (!record || !pc_check_range(exposure, 0, 1, "exposure", err)) return false;
    const pc_soak_table table = pc_scene_soak_table(record);
    *out = (pc_wetness){pc_soak_table_at(&table, PC_SOAK_WALL, exposure),
                        pc_soak_table_at(&table, PC_SOAK_GROUND, exposure),
                        pc_soak_table_at(&table, PC_SOAK_PUDDLE, exposure)};
    return true;
}

bool pc_scene_get_weather(pc_engine *engine, pc_scene scene, pc_weather *out, pc_error *err) {
    const pc_scene_record *record = pc_scene_find(engine, scene, err);
    *out = record ? record->weather : pc_weather_defaults();
    return record;
}

bool pc_scene_wind_at(pc_engine *engine, pc_scene scene, pc_vec3 place, double seconds, pc_vec3 *out, pc_error *err) {
    const pc_scene_record *record = pc_scene_find(engine, scene, err);
    *out = (pc_vec3){0, 0, 0};
    if (!record) return false;
    if (!pc_vec3_is_finite(place) || !isfinite(seconds))
        return pc_fail(err, PC_ERROR_ARGUMENT, "the place or time of a wind query is not finite");
    *out = pc_weather_wind(&record->weather, PC_SCENE_SEED, place, seconds);
    return true;
}
