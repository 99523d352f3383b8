#include "render/lighting/sky.h"

#include "frame/frames.h"
#include "frame/texture.h"
#include "render/environment.h"
#include "render/lighting/lighting.h"
#include "render/lighting/scattering.h"

// All that decides a baked sky. The sun's azimuth only turns it, and brightness only scales it.
typedef struct sky_key {
    float sun_elevation, haze;
    pc_vec3 ground_color;
    pc_sky_function *color;
    void *user;
    uint32_t revision, epoch;
} sky_key;

typedef struct pc_baked_sky {
    sky_key key;
    pc_environment environment; // {0} after a failure.
    pc_horizon horizon;
    uint64_t used_in; // A frame.
} baked_sky;

static sky_key key_of(const pc_sky *sky, uint32_t epoch) {
    const float step = PC_PI / 720; // A quarter of a degree. Colours change too little in that to be seen.
    if (sky->color) return (sky_key){.color = sky->color, .user = sky->user, .revision = sky->revision, .epoch = epoch};
    return (sky_key){roundf(sky->sun_elevation / step) * step, sky->haze, pc_vec3_of_rgb(sky->ground_color),
                     .epoch = epoch};
}

static bool same_key(const sky_key *a, const sky_key *b) {
    return a->sun_elevation == b->sun_elevation && a->haze == b->haze && a->ground_color.x == b->ground_color.x
           && a->ground_color.y == b->ground_color.y && a->ground_color.z == b->ground_color.z && a->color == b->color
           && a->user == b->user && a->revision == b->revision && a->epoch == b->epoch;
}

typedef struct painter {
    const sky_key *key;
    pc_sky_table table;
    float gain; // Brings noon and night alike near 1, where 16-bit floats are precise.
} painter;

static float storable(float light) { return light > 0 ? pc_min(light, PC_HALF_MAX) : 0; }

static pc_vec3 paint(const void *user, pc_vec3 direction) {
    const painter *p = user;
    direction = pc_vec3_scale(direction, 1 / pc_vec3_length(direction));
    if (!p->key->color) return pc_vec3_scale(pc_sky_radiance(&p->table, direction), p->gain);
    pc_rgb light = p->key->color(p->key->user, direction);
    return (pc_vec3){storable(light.r), storable(light.g), storable(light.b)};
}

static bool bake(pc_engine *engine, baked_sky *baked, pc_error *err) {
    const float horizon_rise = 0.04f;
    const sky_key *key = &baked->key;
    painter p = {.key = key};
    if (!key->color) {
        pc_sky_table_fill(&p.table, key->sun_elevation, key->haze, key->ground_color);
        p.gain = 1 / pc_sky_brightness(key->sun_elevation, key->haze);
    }
    for (int i = 0; i < PC_HORIZON_SAMPLES; i++) {
        float angle = 2 * PC_PI * (float)i / PC_HORIZON_SAMPLES;
        baked->horizon.light[i] = paint(&p, (pc_vec3){pc_cos(angle), horizon_rise, pc_sin(angle)});
    }
    const pc_light_source source = {.radiance = paint, .user = &p, .detail = PC_SMOOTHEST_SIDE};
    pc_environment_destroy(engine, baked->environment);
    return pc_environment_bake(engine, &source, &baked->environment, err);
}

// One that this frame has used must last until it is drawn. Those of the frame before may be wanted later in this
// one, so they go last.
static baked_sky *spare_entry(pc_engine *engine, pc_sky_cache *cache, pc_error *err) {
    baked_sky *oldest = NULL;
    for (size_t i = 0; i < cache->entries.count; i++)
        if (!oldest || cache->entries.items[i].used_in < oldest->used_in) oldest = &cache->entries.items[i];
    if (oldest && oldest->used_in + 1 < engine->frames->count) return oldest;
    if (!pc_array_reserve(&engine->context.allocator, &cache->entries, cache->entries.count + 1, err)) return NULL;
    cache->entries.items[cache->entries.count] = (baked_sky){0};
    return &cache->entries.items[cache->entries.count++];
}

static baked_sky *find_or_bake(pc_engine *engine, pc_sky_cache *cache, const sky_key *key, bool is_still,
                               pc_error *err) {
    uint64_t frame = engine->frames->count;
    baked_sky *found = NULL;
    for (size_t i = 0; i < cache->entries.count; i++)
        if (cache->entries.items[i].environment.generation && same_key(&cache->entries.items[i].key, key))
            found = &cache->entries.items[i];
    // A user's function may have changed its mind, and a still depends on no earlier frame.
    if (found && !(is_still && key->color && found->used_in != frame)) return found;
    if (!found) found = spare_entry(engine, cache, err);
    if (!found) return NULL;
    found->key = *key;
    return bake(engine, found, err) ? found : NULL;
}

// Dusk has a thousandth of noon's light. As eyes do, this makes up for part of that, so that one exposure serves.
static float adaptation(float brightness) {
    const float daylight = 0.013f, strength = 0.8f;
    return pc_pow(pc_max(daylight / brightness, 1), strength);
}

bool pc_sky_find(pc_engine *engine, pc_sky_cache *cache, const pc_sky *sky, bool is_still, pc_sky_light *out,
                 pc_error *err) {
    const float solar_lux = 3.2f; // Under a high sun and its sky, a white surface then shows about 1.
    const sky_key key = key_of(sky, pc_device_epoch(engine->device));
    baked_sky *baked = find_or_bake(engine, cache, &key, is_still, err);
    if (!baked) return false;
    baked->used_in = engine->frames->count;
    *out = (pc_sky_light){.environment = baked->environment, .horizon = baked->horizon};
    out->horizon.scale = sky->intensity;
    if (sky->color) return true;

    float brightness = pc_sky_brightness(sky->sun_elevation, sky->haze), level = pc_cos(sky->sun_elevation);
    float lux = solar_lux * sky->intensity * adaptation(brightness);
    out->horizon.scale = lux * brightness;
    out->horizon.rotation = -sky->sun_azimuth;
    out->to_sun =
        (pc_vec3){level * pc_sin(sky->sun_azimuth), pc_sin(sky->sun_elevation), -level * pc_cos(sky->sun_azimuth)};
    out->sunlight = pc_vec3_scale(pc_sunlight(sky->sun_elevation, sky->haze), lux);
    return true;
}
