// The part of a material that shaders/layers/block.glsl describes.
#include "render/shading.h"

#include "frame/texture.h"
#include "scene/bundle.h"

#include "layered_shader.h"

static bool has_texture(const pc_engine *engine, const pc_material_record *material, pc_map_slot slot) {
    return material->layers.samplers[slot]
           && pc_texture_find(engine, pc_material_map_of(&material->desc, slot)->texture, NULL);
}

uint64_t pc_layer_features(const pc_engine *engine, const pc_material_record *material) {
    const pc_layer_plan *plan = &material->layers;
    if (!plan->is_layered) return 0;
    // A user's shader has layers only if it asks for them, and keeps the samplers for itself.
    const pc_bundle_code *code = pc_bundle_find(engine, material->desc.shader, NULL);
    if (code && !code->shader.blocks[PC_LAYERED_BLOCK_BEHIND].name) return 0;
    return pc_feature(PC_CONSTANT_IS_LAYERED, true) | pc_feature(PC_LAYERED_CONSTANT_HAS_COAT, plan->has_coat)
           | pc_feature(PC_LAYERED_CONSTANT_HAS_SHEEN, plan->has_sheen)
           | pc_feature(PC_LAYERED_CONSTANT_IS_TRANSMISSIVE, plan->transmits)
           | pc_feature(PC_LAYERED_CONSTANT_HAS_LAYER_MAPS, !code && plan->sampler_count)
           | pc_feature(PC_LAYERED_CONSTANT_HAS_COAT_BUMPS,
                        !code && has_texture(engine, material, PC_MAP_CLEARCOAT_NORMAL));
}

// Light falls to `left` over `distance`, so by exp(-absorption) over each metre.
static float absorption_of(float left, float distance) {
    const float ln_2 = 0.69314718f, least_left = 1e-12f, most = 1e12f; // The limits keep black finite.
    return pc_clamp(-ln_2 * pc_log2(pc_max(left, least_left)) / distance, 0, most);
}

static pc_layering_block factors_of(const pc_material_desc *desc) {
    const pc_rgb left = desc->attenuation_color;
    const float distance = desc->attenuation_distance;
    return (pc_layering_block){
        .specular_color = pc_vec3_of_rgb(desc->specular_color),
        .specular = desc->specular,
        .sheen_color = pc_vec3_of_rgb(desc->sheen_color),
        .sheen_roughness = desc->sheen_roughness,
        .absorption = {absorption_of(left.r, distance), absorption_of(left.g, distance),
                       absorption_of(left.b, distance)},
        .ior = desc->ior,
        .coat = desc->clearcoat,
        .coat_roughness = desc->clearcoat_roughness,
        .coat_normal_scale = desc->clearcoat_normal_scale,
        .transmission = desc->transmission,
        .thickness = desc->thickness,
    };
}

void pc_bind_layers(pc_engine *engine, const pc_material_record *material, uint32_t anisotropy, pc_draw *draw) {
    const pc_layer_plan *plan = &material->layers;
    pc_texture_binding *bindings = &draw->textures[PC_LAYERED_SAMPLER_LAYER_MAP_0];
    for (int unit = 0; unit < PC_LAYER_SAMPLERS; unit++) bindings[unit] = (pc_texture_binding){0};
    if (!plan->is_layered && !material->desc.shader.generation)
        return; // A user's shader may read the block regardless.

    pc_layering_block block = factors_of(&material->desc);
    block.sampler_count = plan->sampler_count;
    for (int unit = 0; unit < plan->sampler_count; unit++) {
        const pc_map *map = pc_material_map_of(&material->desc, plan->owners[unit]);
        const pc_texture_record *texture = pc_texture_find(engine, map->texture, NULL);
        if (!texture) continue;
        bindings[unit] =
            (pc_texture_binding){.texture = texture->texture, .sampling = pc_map_sampling(map, anisotropy)};
        block.mappings[unit] = pc_map_mapping(map);
    }
    for (int i = 0; i < PC_LAYER_MAPS; i++) {
        pc_map_slot slot = PC_CORE_MAPS + i;
        block.samplers[i / 4][i % 4] = has_texture(engine, material, slot) ? plan->samplers[slot] - 1 : -1;
    }
    draw->uniforms[PC_LAYERED_BLOCK_LAYERING] = pc_device_push_uniforms(engine->device, &block, sizeof block);
}
