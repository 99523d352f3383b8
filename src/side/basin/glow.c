// What liquids do to light: they dim it, and some give it off.
#include "side/basin/basin.h"

#include "weather/decay.h"

static const float LAMP_SPACING = 2.4f;
enum { MAX_LAMPS = 64, SWELL_PERIOD = 50 }; // For one basin, and in steps.

pc_rgb pc_liquid_transmittance(const pc_liquid *liquid, float way) {
    pc_rgb extinction = pc_liquid_extinction(liquid);
    return (pc_rgb){pc_exp(-extinction.r * way), pc_exp(-extinction.g * way), pc_exp(-extinction.b * way)};
}

pc_rgb pc_liquid_light_under(const pc_liquid *liquid, float under, pc_rgb light) {
    pc_rgb through = pc_liquid_transmittance(liquid, under), glow = liquid->glow;
    return (pc_rgb){light.r * through.r + glow.r, light.g * through.g + glow.g, light.b * through.b + glow.b};
}

pc_rgb pc_basins_filter(const pc_side_record *scene, pc_vec2 place, float depth, pc_rgb light) {
    const pc_element_record *basin = pc_basins_at(scene, place);
    if (!basin || depth > basin->placement.depth) return light;
    return pc_liquid_light_under(&basin->desc.basin.liquid, pc_basin_height(basin, place.x) - place.y, light);
}

static uint32_t lamp_count(const pc_element_record *basin) {
    pc_basin_box box = pc_basin_box_now(basin);
    if (pc_rgb_greatest(basin->desc.basin.liquid.glow) == 0 || pc_basin_box_is_empty(&box)) return 0;
    return (uint32_t)pc_clamp(ceilf((box.right - box.left) / LAMP_SPACING), 1, MAX_LAMPS);
}

uint32_t pc_basins_shine_count(const pc_side_record *scene) {
    uint32_t count = 0;
    for (size_t i = 0; i < scene->filled.count; i++) count += lamp_count(scene->filled.items[i]);
    return count;
}

// Each lamp stands for a stretch of the surface, and is about as large, so that the row gives an even light.
pc_shine pc_basins_shine(const pc_side_record *scene, uint32_t index, pc_instant time) {
    const float intensity_a_metre = 0.34f, swell = 0.15f, lift = 0.15f, reach_of_unit_glow = 2.6f, radius_share = 0.45f;
    pc_element_record *const *next = scene->filled.items;
    for (; index >= lamp_count(*next); next++) index -= lamp_count(*next);
    const pc_element_record *basin = *next;
    pc_basin_box box = pc_basin_box_now(basin);
    pc_rgb glow = basin->desc.basin.liquid.glow;
    float stretch = (box.right - box.left) / (float)lamp_count(basin), size = pc_max(stretch, LAMP_SPACING);
    uint64_t seed = pc_hash(pc_hash(scene->desc.seed) + basin->serial) + index;
    float strength = intensity_a_metre * stretch * (1 + swell * pc_wander(seed, time, SWELL_PERIOD));
    return (pc_shine){
        .position = {box.left + ((float)index + 0.5f) * stretch, box.level + lift,
                     basin->placement.depth * scene->desc.ground.extent + lift},
        .range = size + reach_of_unit_glow * sqrtf(pc_rgb_greatest(glow)),
        .radius = size * radius_share,
        .intensity = pc_rgb_scale(glow, strength),
    };
}
