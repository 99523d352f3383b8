// Gusts are a fixed pattern that the mean wind carries along (Taylor's frozen turbulence), so one that passes here
// reaches a place downwind after the distance over that speed.
#include "weather/wind.h"

#include "base/maths.h"
#include "weather/decay.h"

// Lengths are along the wind, in metres, and have no common measure. A slant is the metres by which a crest lags for
// each metre across. The shares add up to 1.
static const struct {
    double length, slant;
    float share;
} WAVES[PC_WIND_WAVES] = {{61.3, 0.31, 0.4f}, {27.1, -0.47, 0.3f}, {14.9, 0.73, 0.18f}, {7.7, -0.59, 0.12f}};

pc_vec2 pc_wind_direction(const pc_weather *weather) {
    return weather->heading == 0 ? (pc_vec2){1, 0} : (pc_vec2){pc_cos(weather->heading), -pc_sin(weather->heading)};
}

pc_wind_field pc_wind_field_at(const pc_weather *weather, uint64_t seed, double seconds, double x, double z) {
    const pc_vec2 along = pc_wind_direction(weather);
    pc_wind_field field = {.direction = along, .speed = weather->wind};
    pc_random random = {seed};
    for (int i = 0; i < PC_WIND_WAVES; i++) {
        double per_x = (along.x - along.y * WAVES[i].slant) / WAVES[i].length;
        double per_z = (along.y + along.x * WAVES[i].slant) / WAVES[i].length;
        double turns =
            per_x * x + per_z * z - weather->wind * seconds / WAVES[i].length + pc_random_between(&random, 0, 1);
        field.waves[i] = (pc_vec4){(float)(PC_TURN * per_x), (float)(PC_TURN * per_z), pc_wrapped_phase(turns),
                                   weather->wind * weather->gusts * WAVES[i].share};
    }
    return field;
}

float pc_wind_speed(const pc_wind_field *field, pc_vec2 offset) {
    float speed = field->speed;
    for (const pc_vec4 *wave = field->waves; wave < field->waves + PC_WIND_WAVES && wave->w != 0; wave++)
        speed += wave->w * pc_sin(wave->x * offset.x + wave->y * offset.y + wave->z);
    return speed;
}

pc_vec3 pc_weather_wind(const pc_weather *weather, uint32_t seed, pc_vec3 place, double seconds) {
    const pc_wind_field field = pc_wind_field_at(weather, seed, seconds, place.x, place.z);
    float speed = pc_wind_speed(&field, (pc_vec2){0, 0});
    return (pc_vec3){field.direction.x * speed, 0, field.direction.y * speed};
}

// At terminal speed drag balances weight, so each metre a second of airspeed gives g / fall_speed of acceleration.
float pc_drag_response(float fall_speed, float seconds) { return (float)pc_decayed(seconds * PC_GRAVITY / fall_speed); }
