// A 3D scene's weather.
#include "scene/scene.h"
#include "weather/fields.h"

bool pc_scene_set_weather(pc_engine *engine, pc_scene scene, const pc_weather *weather, pc_error *err) {
    pc_scene_record *record = pc_scene_find(engine, scene, err);
    if (!record || !pc_fields_check(&pc_weather_fields, weather, "weather", err)) return false;
    record->weather = *weather;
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
