#include "scene/layers.h"

bool pc_same_mapping(const pc_map *a, const pc_map *b) {
    return a->uv_set == b->uv_set && a->offset.x == b->offset.x && a->offset.y == b->offset.y
           && a->scale.x == b->scale.x && a->scale.y == b->scale.y && a->rotation == b->rotation;
}

bool pc_same_sampling(pc_sampling a, pc_sampling b) {
    return a.magnify == b.magnify && a.minify == b.minify && a.mip == b.mip && a.wrap_u == b.wrap_u
           && a.wrap_v == b.wrap_v && a.anisotropy == b.anisotropy;
}

static bool same_texels(const pc_map *a, const pc_map *b) {
    return a->texture.slot == b->texture.slot && a->texture.generation == b->texture.generation && pc_same_mapping(a, b)
           && pc_same_sampling(a->sampling, b->sampling);
}

// A map multiplies its factor, so it can do nothing for a layer that is not there.
static bool has_effect(const pc_material_desc *desc, const pc_layer_plan *plan, pc_map_slot slot) {
    switch (slot) {
    case PC_MAP_CLEARCOAT:
    case PC_MAP_CLEARCOAT_NORMAL: return plan->has_coat;
    case PC_MAP_CLEARCOAT_ROUGHNESS: return plan->has_coat && desc->clearcoat_roughness > 0;
    case PC_MAP_SHEEN_COLOR: return plan->has_sheen;
    case PC_MAP_SHEEN_ROUGHNESS: return plan->has_sheen && desc->sheen_roughness > 0;
    case PC_MAP_TRANSMISSION: return plan->transmits;
    case PC_MAP_THICKNESS: return plan->transmits && desc->thickness > 0;
    default: return true;
    }
}

static void give_sampler(const pc_material_desc *desc, pc_map_slot slot, pc_layer_plan *plan) {
    uint8_t unit = 0;
    while (unit < plan->sampler_count
           && !same_texels(pc_material_map_of(desc, plan->owners[unit]), pc_material_map_of(desc, slot)))
        unit++;
    if (unit == PC_LAYER_SAMPLERS) {
        plan->dropped |= 1u << slot;
        return;
    }
    if (unit == plan->sampler_count) plan->owners[plan->sampler_count++] = (uint8_t)slot;
    plan->samplers[slot] = unit + 1;
}

static bool is_grey(pc_rgb color, float level) { return color.r == level && color.g == level && color.b == level; }

pc_layer_plan pc_plan_layers(const pc_material_desc *desc) {
    static const pc_map_slot most_visible_first[PC_LAYER_MAPS] = {
        PC_MAP_TRANSMISSION, PC_MAP_SHEEN_COLOR,      PC_MAP_SPECULAR_COLOR, PC_MAP_GLOSSINESS,
        PC_MAP_CLEARCOAT,    PC_MAP_CLEARCOAT_NORMAL, PC_MAP_THICKNESS,      PC_MAP_CLEARCOAT_ROUGHNESS,
        PC_MAP_SPECULAR,     PC_MAP_SHEEN_ROUGHNESS};
    if (desc->lighting != PC_LIGHTING_PHYSICAL) return (pc_layer_plan){0};
    // A metal lets nothing in, but a map may say that only some of the surface is one.
    bool is_all_metal = desc->metallic == 1 && !desc->metallic_roughness_map.texture.generation;
    pc_layer_plan plan = {.has_coat = desc->clearcoat > 0,
                          .has_sheen = !is_grey(desc->sheen_color, 0),
                          .transmits = desc->transmission > 0 && !is_all_metal};
    for (size_t i = 0; i < PC_LAYER_MAPS; i++) {
        pc_map_slot slot = most_visible_first[i];
        if (pc_material_map_of(desc, slot)->texture.generation && has_effect(desc, &plan, slot))
            give_sampler(desc, slot, &plan);
    }
    const float core_ior = 1.5f;
    plan.is_layered = plan.has_coat || plan.has_sheen || plan.transmits || plan.sampler_count || desc->ior != core_ior
                      || desc->specular != 1 || !is_grey(desc->specular_color, 1);
    return plan;
}
