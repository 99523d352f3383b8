#include "scene/material.h"

#include "frame/texture.h"
#include "scene/bundle.h"
#include "scene/world.h"

#include <float.h>

pc_material_record *pc_material_find(const pc_engine *engine, pc_material material, pc_error *err) {
    return pc_pool_find(&engine->world->materials, material.slot, material.generation, err);
}

bool pc_check_rgb(pc_rgb color, float high, const char *what, pc_error *err) {
    return pc_check_range(color.r, 0, high, what, err) && pc_check_range(color.g, 0, high, what, err)
           && pc_check_range(color.b, 0, high, what, err);
}

static bool check_map(const pc_engine *engine, const pc_map *map, pc_error *err) {
    if (!map->texture.generation) return true;
    const pc_texture_record *texture = pc_texture_find(engine, map->texture, err);
    if (!texture) return false;
    if (!texture->texture) return pc_fail(err, PC_ERROR_ARGUMENT, "its texture lasts for one frame only");
    const float numbers[] = {map->offset.x, map->offset.y, map->scale.x, map->scale.y, map->rotation};
    for (size_t i = 0; i < PC_COUNT_OF(numbers); i++)
        if (!isfinite(numbers[i]))
            return pc_fail(err, PC_ERROR_ARGUMENT, "its offset, scale or rotation is not finite");
    return pc_check_range(map->uv_set, 0, PC_UV_SETS - 1, "uv_set", err) && pc_check_sampling(map->sampling, err);
}

static bool check_layers(const pc_material_desc *desc, pc_error *err) {
    if (!(desc->attenuation_distance > 0))
        return pc_fail(err, PC_ERROR_ARGUMENT, "material attenuation_distance is %g; it must be above 0",
                       desc->attenuation_distance);
    return pc_check_range(desc->ior, 1, PC_FAR, "material ior", err)
           && pc_check_range(desc->specular, 0, 1, "material specular", err)
           && pc_check_rgb(desc->specular_color, FLT_MAX, "material specular_color", err)
           && pc_check_range(desc->clearcoat, 0, 1, "material clearcoat", err)
           && pc_check_range(desc->clearcoat_roughness, 0, 1, "material clearcoat_roughness", err)
           && pc_check_range(desc->clearcoat_normal_scale, -FLT_MAX, FLT_MAX, "material clearcoat_normal_scale", err)
           && pc_check_rgb(desc->sheen_color, 1, "material sheen_color", err)
           && pc_check_range(desc->sheen_roughness, 0, 1, "material sheen_roughness", err)
           && pc_check_range(desc->transmission, 0, 1, "material transmission", err)
           && pc_check_range(desc->thickness, 0, PC_FAR, "material thickness", err)
           && pc_check_rgb(desc->attenuation_color, 1, "material attenuation_color", err);
}

static bool check_material(const pc_engine *engine, pc_material_desc desc, pc_error *err) {
    if (!pc_check_stamp(desc.stamp, "material", err)) return false;
    if (desc.shader.generation && !pc_bundle_find(engine, desc.shader, err))
        return pc_fail_within(err, "material shader");
    for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++)
        if (!check_map(engine, pc_material_map(&desc, slot), err))
            return pc_fail_within(err, "material %s", pc_map_name(slot));
    return pc_check_range(desc.lighting, 0, PC_LIGHTING_SHADOWS, "material lighting", err)
           && pc_check_rgb(desc.base_color, 1, "material base_color", err)
           && pc_check_range(desc.alpha, 0, 1, "material alpha", err)
           && pc_check_range(desc.metallic, 0, 1, "material metallic", err)
           && pc_check_range(desc.roughness, 0, 1, "material roughness", err)
           && pc_check_rgb(desc.emissive, FLT_MAX, "material emissive", err)
           && pc_check_range(desc.normal_scale, -FLT_MAX, FLT_MAX, "material normal_scale", err)
           && pc_check_range(desc.occlusion_strength, 0, 1, "material occlusion_strength", err)
           && pc_check_range(desc.alpha_mode, 0, PC_ALPHA_BLEND, "material alpha_mode", err)
           && pc_check_range(desc.alpha_cutoff, 0, FLT_MAX, "material alpha_cutoff", err)
           && (desc.porosity == PC_AUTO || pc_check_range(desc.porosity, 0, 1, "material porosity", err))
           && pc_check_range(desc.pooling, 0, 2, "material pooling", err)
           && pc_check_range(desc.lightmap_intensity, 0, FLT_MAX, "material lightmap_intensity", err)
           && pc_check_range(desc.toon_bands, 1, 16, "material toon_bands", err) && check_layers(&desc, err);
}

// A material may be set in every frame, so only what is newly left out is warned of.
static void take_values(pc_engine *engine, pc_material_record *record, const pc_material_desc *desc) {
    const pc_layer_plan layers = pc_plan_layers(desc);
    for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++)
        if ((layers.dropped & ~record->layers.dropped) >> slot & 1)
            pc_warn(&engine->context.warnings,
                    "material %s is left out: the maps of a material's extensions can have %d different textures",
                    pc_map_name(slot), PC_LAYER_SAMPLERS);
    record->desc = *desc;
    record->layers = layers;
}

bool pc_material_create(pc_engine *engine, const pc_material_desc *desc, pc_material *out, pc_error *err) {
    *out = (pc_material){0};
    if (!check_material(engine, *desc, err)) return false;
    pc_material_record *record = pc_pool_add(&engine->world->materials, &out->slot, &out->generation, err);
    if (!record) return false;
    *record = (pc_material_record){.serial = ++engine->world->serial};
    take_values(engine, record, desc);
    return true;
}

bool pc_material_get(pc_engine *engine, pc_material material, pc_material_desc *out, pc_error *err) {
    const pc_material_record *record = pc_material_find(engine, material, err);
    if (!record) return false;
    *out = record->desc;
    if (!pc_bundle_find(engine, out->shader, NULL)) out->shader = (pc_bundle){0};
    for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++) {
        pc_map *map = pc_material_map(out, slot);
        if (!pc_texture_find(engine, map->texture, NULL)) map->texture = (pc_texture){0};
    }
    return true;
}

bool pc_material_set(pc_engine *engine, pc_material material, const pc_material_desc *desc, pc_error *err) {
    pc_material_record *record = pc_material_find(engine, material, err);
    if (!record || !check_material(engine, *desc, err)) return false;
    take_values(engine, record, desc);
    return true;
}

void pc_material_destroy(pc_engine *engine, pc_material material) {
    pc_material_record *record = pc_material_find(engine, material, NULL);
    if (!record) return;
    const pc_material_owner owner = record->owner;
    pc_parameters_release(engine, record);
    pc_pool_remove(&engine->world->materials, material.slot);
    if (owner.destroy) owner.destroy(engine, owner.slot, owner.generation);
}
