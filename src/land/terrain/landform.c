// Heights from a seed: hills or ridges, and a valley through them.
#include "base/easing.h"
#include "base/random.h"
#include "land/terrain/relief.h"

static float corner_height(uint32_t seed, int32_t x, int32_t y, float dx, float dy) {
    uint64_t bits = pc_hash(((uint64_t)(uint32_t)x << 32 | (uint32_t)y) + seed * UINT64_C(0x9e3779b97f4a7c15));
    return ((float)(int16_t)bits * dx + (float)(int16_t)(bits >> 16) * dy) / 32768;
}

// Gradient noise, like that of patterns, but it never repeats and its slopes point every way.
float pc_landform_noise(uint32_t seed, pc_vec2 place) {
    int32_t x = (int32_t)place.x - (place.x < 0), y = (int32_t)place.y - (place.y < 0);
    float s = place.x - (float)x, t = place.y - (float)y, across = pc_smootherstep(s);
    return pc_mix(
        pc_mix(corner_height(seed, x, y, s, t), corner_height(seed, x + 1, y, s - 1, t), across),
        pc_mix(corner_height(seed, x, y + 1, s, t - 1), corner_height(seed, x + 1, y + 1, s - 1, t - 1), across),
        pc_smootherstep(t));
}

// Twice as fine, and turned and shifted so that no two octaves share a lattice.
static pc_vec2 next_octave(pc_vec2 p) { return (pc_vec2){1.6f * p.x - 1.2f * p.y + 0.37f, 1.2f * p.x + 1.6f * p.y}; }

typedef struct land {
    float mountains, plain; // Each is about 0 to 1.
} land;

// Ridges are noise folded about its zeros. Each octave is scaled by the one before, so that crests are rugged and
// hollows smooth, as if filled with what has fallen.
static land octaves_at(const pc_terrain_noise *noise, pc_vec2 p) {
    const float crest_rounding = 0.0006f, contrast = 1.5f;
    land sum = {0};
    float strength = 1, total = 0, ruggedness = 1;
    for (uint32_t octave = 0; octave < noise->octaves; octave++) {
        float n = contrast * pc_landform_noise(noise->seed + octave, p);
        float crest = pc_max(1 - sqrtf(n * n + crest_rounding), 0), rounded = 0.5f + 0.5f * n;
        float layer = pc_mix(rounded, crest * crest * ruggedness, noise->ridges);
        ruggedness = pc_clamp(0.25f + 1.5f * layer, 0, 1);
        sum.mountains += strength * layer, sum.plain += strength * rounded;
        total += strength;
        strength *= noise->roughness;
        p = next_octave(p);
    }
    return (land){sum.mountains / total, sum.plain / total};
}

// 0 on the valley's floor and 1 beyond its rim. It winds, and closes at both ends so that it hides the map's edge.
static float valley_wall(const pc_terrain_noise *noise, pc_vec2 place, float size, float spur) {
    const float swing = 0.13f, bends = 4.2f, floor_width = 0.1f, spur_reach = 0.45f;
    float middle = swing * noise->valley_width * pc_sin(bends * place.y / noise->valley_width);
    float across = 2 * (place.x - middle) / noise->valley_width, along = 2 * place.y / size;
    along *= along * along;
    return pc_smoothstep(floor_width, 1, sqrtf(across * across + along * along) * (1 + spur_reach * spur));
}

static float height_at(const pc_terrain_noise *noise, pc_vec2 place, float size) {
    const float warp = 0.3f, floor_relief = 0.1f, wall_height = 0.3f;
    pc_vec2 p = {place.x / noise->hill_size + 0.41f, place.y / noise->hill_size + 0.23f};
    const pc_vec2 push = {pc_landform_noise(~noise->seed, p), pc_landform_noise(~noise->seed - 1, next_octave(p))};
    land here = octaves_at(noise, (pc_vec2){p.x + warp * push.x, p.y + warp * push.y});
    float wall = valley_wall(noise, place, size, 2 * here.mountains - 1);
    float in_valley = pc_mix(floor_relief * here.plain, pc_mix(wall_height, 1, here.mountains), wall);
    return pc_mix(here.mountains, in_valley, noise->valley);
}

typedef struct filling {
    const pc_terrain_noise *noise;
    float size;
    pc_grey *map;
} filling;

static void fill_row(void *user, uint32_t row, uint32_t worker) {
    (void)worker;
    const filling *job = user;
    const float spacing = job->size / (float)(job->map->width - 1);
    uint16_t *out = job->map->texels + (size_t)row * job->map->width;
    for (uint32_t column = 0; column < job->map->width; column++) {
        const pc_vec2 place = {(float)column * spacing - job->size / 2, (float)row * spacing - job->size / 2};
        out[column] = (uint16_t)(pc_clamp(height_at(job->noise, place, job->size), 0, 1) * PC_TOP_TEXEL + 0.5f);
    }
}

void pc_landform_fill(pc_workers *workers, const pc_terrain_noise *noise, float size, pc_grey *map) {
    pc_workers_run(workers, map->height, fill_row, &(filling){noise, size, map});
}
