// The small waves that wind raises, as a sum of trains. They are too low to move the surface, and only tilt it.
#include "render/water/water.h"
#include "weather/wind.h"

#include "base/random.h"

// Lamb's dispersion for deep water, with the surface tension of clean water over its density.
static double radians_a_second(double wavenumber) {
    const double tension = 7.3e-5;
    return sqrt(wavenumber * (PC_GRAVITY + tension * wavenumber * wavenumber));
}

// Each octave of a wind sea has about the same slope, so the lengths form a geometric series. The longest grows with
// the water that the wind crosses.
void pc_chop_describe(const pc_shot *shot, const pc_water_record *water, pc_water_surface_block *block) {
    const float shortest = 0.06f, fetch_in_waves = 14, least_longest = 0.3f, most_longest = 9, spread = 1.0f;
    const double golden_share = 0.618033988749895;
    const pc_vec3 eye = shot->eye.position;
    const pc_weather *weather = &shot->scene->weather;
    block->wind_share = weather->wind < 0 ? -water->desc.chop : water->desc.chop;

    const float fetch = pc_max(water->desc.size.x, water->desc.size.y) * pc_largest_scale(&water->node->world);
    const float longest = pc_clamp(fetch / fetch_in_waves, least_longest, most_longest);
    const size_t count = PC_COUNT_OF(block->trains);
    pc_random random = {PC_SCENE_SEED};
    for (size_t i = 0; i < count; i++) {
        const float wavenumber = 2 * PC_PI / (longest * pc_pow(shortest / longest, (float)i / (float)(count - 1)));
        const float veer = spread * (float)(2 * fmod((double)i * golden_share + 0.4, 1) - 1);
        const float heading = weather->heading + veer + (weather->wind < 0 ? PC_PI : 0);
        const pc_vec2 k = {wavenumber * pc_cos(heading), -wavenumber * pc_sin(heading)};
        const double phase = (double)k.x * eye.x + (double)k.y * eye.z - radians_a_second(wavenumber) * shot->view.time;
        const double turns = phase / PC_TURN + pc_random_between(&random, 0, 1);
        block->trains[i] = (pc_vec4){k.x, k.y, pc_wrapped_phase(turns), 1 / wavenumber};
    }
}
