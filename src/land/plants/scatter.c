// Where plants stand. A grid has a site for each at the full density; a site's own random numbers move it within its
// square and decide whether it is taken. So any part of the area can be worked out alone, and is always the same.
#include "land/plants/plants.h"

#include "base/random.h"
#include "image/noise.h"
#include "image/pixel.h"

#include <string.h>

static bool copy_picture(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    pc_pixels pixels;
    if (!pc_image_pixels(engine, kind->desc.scatter.picture, &pixels, err))
        return pc_fail_within(err, "plants scatter.picture");
    size_t count = (size_t)pixels.width * pixels.height;
    kind->shares = pc_allocate(&engine->context.allocator, count, 1, err);
    if (!kind->shares) return false;
    for (size_t i = 0; i < count; i++)
        kind->shares[i] = pixels.format == PC_PIXEL_FLOAT ? pc_unit_to_byte(((const pc_rgba *)pixels.data)[i].r)
                                                          : ((const pc_rgba8 *)pixels.data)[i].r;
    kind->picture_width = pixels.width, kind->picture_height = pixels.height;
    return true;
}

// Plants at given places have a grid of sites too, but only to sort them into chunks.
static bool copy_places(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    const float margin = 1, sites_in_range = 64;
    const pc_scatter *scatter = &kind->desc.scatter;
    kind->places = pc_allocate(&engine->context.allocator, scatter->place_count, sizeof *kind->places, err);
    if (!kind->places) return false;
    memcpy(kind->places, scatter->places, scatter->place_count * sizeof *kind->places);
    pc_bounds box = pc_bounds_empty();
    for (const pc_vec2 *place = kind->places; place < kind->places + scatter->place_count; place++)
        box = pc_bounds_with(box, (pc_vec3){place->x, 0, place->y});
    kind->area.min.x = box.min.x - margin, kind->area.min.z = box.min.z - margin;
    kind->area.max.x = box.max.x + margin, kind->area.max.z = box.max.z + margin;
    kind->spacing = pc_max(kind->desc.range / sites_in_range, margin);
    return true;
}

bool pc_scatter_prepare(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    const pc_scatter *scatter = &kind->desc.scatter;
    if (!pc_plant_find_ground(engine, kind, err)) return false;
    if (scatter->place_count) return copy_places(engine, kind, err);
    kind->spacing = 1 / sqrtf(scatter->density);
    if (scatter->size.x > 0 && scatter->size.y > 0) {
        kind->area.min.x = scatter->center.x - scatter->size.x / 2;
        kind->area.max.x = scatter->center.x + scatter->size.x / 2;
        kind->area.min.z = scatter->center.y - scatter->size.y / 2;
        kind->area.max.z = scatter->center.y + scatter->size.y / 2;
    }
    if (!(kind->area.min.x < kind->area.max.x && kind->area.min.z < kind->area.max.z))
        return pc_fail(err, PC_ERROR_ARGUMENT, "plants need a terrain, places, or a scatter.size above 0 each way");
    return !scatter->picture.generation || copy_picture(engine, kind, err);
}

static int64_t site_at(const pc_plant_kind *kind, float coordinate, float low, float high) {
    return (int64_t)(((double)pc_clamp(coordinate, low, high) - low) / kind->spacing);
}

pc_sites pc_sites_between(const pc_plant_kind *kind, pc_vec2 low, pc_vec2 high) {
    const pc_vec3 min = kind->area.min, max = kind->area.max;
    return (pc_sites){site_at(kind, low.x, min.x, max.x), site_at(kind, low.y, min.z, max.z),
                      site_at(kind, high.x, min.x, max.x) + 1, site_at(kind, high.y, min.z, max.z) + 1};
}

static float picture_at(const pc_plant_kind *kind, pc_vec2 uv) {
    uint32_t width = kind->picture_width, height = kind->picture_height;
    float x = pc_max(uv.x * (float)width - 0.5f, 0), y = pc_max(uv.y * (float)height - 0.5f, 0);
    uint32_t left = (uint32_t)x, right = pc_min_u32(left + 1, width - 1), top = (uint32_t)y;
    const uint8_t *upper = kind->shares + (size_t)top * width, *lower = top + 1 < height ? upper + width : upper;
    float across = x - (float)left;
    return pc_mix(pc_mix(upper[left], upper[right], across), pc_mix(lower[left], lower[right], across), y - (float)top)
           / UINT8_MAX;
}

static float patches_at(const pc_plant_kind *kind, pc_vec2 uv, pc_vec3 size) {
    const float noise_spread = 0.55f, edge = 0.06f;
    const pc_scatter *scatter = &kind->desc.scatter;
    const pc_noise noise = {scatter->patch_seed, (uint32_t)(size.x / scatter->patch_size) + 1,
                            (uint32_t)(size.z / scatter->patch_size) + 1, .octaves = 2, .persistence = 0.5f};
    return pc_clamp((pc_noise_at(noise, uv) - (scatter->patchiness - 0.5f) * noise_spread) / edge + 0.5f, 0, 1);
}

// Of the full density, before the ground has its say.
static float share_at(const pc_plant_kind *kind, pc_vec2 place) {
    const pc_vec3 size = pc_vec3_subtract(kind->area.max, kind->area.min);
    const pc_vec2 uv = {(place.x - kind->area.min.x) / size.x, (place.y - kind->area.min.z) / size.z};
    if (uv.x >= 1 || uv.y >= 1) return 0;
    return (kind->shares ? picture_at(kind, uv) : 1)
           * (kind->desc.scatter.patchiness > 0 ? patches_at(kind, uv, size) : 1);
}

static uint16_t pack_normal(pc_vec3 normal) {
    return (uint16_t)((uint32_t)(normal.x * 127 + 127.5f) << 8 | (uint32_t)(normal.z * 127 + 127.5f));
}

static bool add_plant(pc_engine *engine, pc_plant_kind *kind, pc_vec2 place, pc_terrain_point ground, pc_random *random,
                      pc_error *err) {
    const float least_response = 0.88f, most_response = 1.04f; // To the wind. A record holds half of it.
    float scale = pc_random_between(random, kind->desc.scatter.min_scale, kind->desc.scatter.max_scale);
    float response = pc_random_between(random, least_response, most_response);
    uint64_t bits = pc_random_bits(random);
    const pc_instance_record record = {{place.x, ground.height, place.y, scale},
                                       {[PC_TRAIT_YAW] = (uint16_t)bits,
                                        [PC_TRAIT_RANK] = (uint16_t)(bits >> 16),
                                        [PC_TRAIT_RESPONSE] = (uint16_t)(response / 2 * UINT16_MAX),
                                        [PC_TRAIT_GROUND] = pack_normal(ground.normal)}};
    return pc_array_push(&engine->context.allocator, &kind->scattered, record, err);
}

static pc_random random_for(const pc_plant_kind *kind, int64_t x, int64_t z) {
    return (pc_random){pc_hash(pc_hash(kind->desc.scatter.seed + ((uint64_t)x << 32)) + (uint64_t)z)};
}

static bool add_places(pc_engine *engine, pc_plant_kind *kind, pc_sites sites, pc_error *err) {
    for (uint32_t i = 0; i < kind->desc.scatter.place_count; i++) {
        const pc_vec2 place = kind->places[i];
        const pc_sites own = pc_sites_between(kind, place, place);
        if (own.first_x < sites.first_x || own.first_x >= sites.end_x || own.first_z < sites.first_z
            || own.first_z >= sites.end_z)
            continue;
        pc_random random = random_for(kind, i, 0);
        pc_terrain_point ground;
        if (pc_plant_footing(kind, place, &ground) && !add_plant(engine, kind, place, ground, &random, err))
            return false;
    }
    return true;
}

bool pc_scatter_sites(pc_engine *engine, pc_plant_kind *kind, pc_sites sites, pc_error *err) {
    const pc_scatter *scatter = &kind->desc.scatter;
    kind->scattered.count = 0;
    if (kind->places) return add_places(engine, kind, sites, err);
    const float at_ease = 0.75f; // The share of the steepest slope up to which all can stand.
    float steepest = pc_cos(scatter->max_slope), easy = pc_cos(at_ease * scatter->max_slope);
    for (int64_t z = sites.first_z; z < sites.end_z; z++)
        for (int64_t x = sites.first_x; x < sites.end_x; x++) {
            pc_random random = random_for(kind, x, z);
            double across = (double)x + pc_random_between(&random, 0, 1),
                   down = (double)z + pc_random_between(&random, 0, 1);
            const pc_vec2 place = {(float)(kind->area.min.x + across * kind->spacing),
                                   (float)(kind->area.min.z + down * kind->spacing)};
            pc_terrain_point ground;
            if (pc_random_between(&random, 0, 1) >= share_at(kind, place) || !pc_plant_footing(kind, place, &ground)
                || ground.height < scatter->min_height || ground.height > scatter->max_height
                || ground.normal.y < pc_random_between(&random, steepest, easy))
                continue;
            if (!add_plant(engine, kind, place, ground, &random, err)) return false;
        }
    return true;
}
