#include "render/shading.h"

#include "frame/texture.h"
#include "scene/bundle.h"

static const struct {
    uint8_t constant, sampler;
} map_places[PC_CORE_MAPS] = {
    [PC_MAP_BASE_COLOR] = {PC_MESH_CONSTANT_HAS_BASE_COLOR_MAP, PC_MESH_SAMPLER_BASE_COLOR_MAP},
    [PC_MAP_METALLIC_ROUGHNESS] = {PC_MESH_CONSTANT_HAS_METALLIC_ROUGHNESS_MAP, PC_MESH_SAMPLER_METALLIC_ROUGHNESS_MAP},
    [PC_MAP_NORMAL] = {PC_MESH_CONSTANT_HAS_NORMAL_MAP, PC_MESH_SAMPLER_NORMAL_MAP},
    [PC_MAP_OCCLUSION] = {PC_MESH_CONSTANT_HAS_OCCLUSION_MAP, PC_MESH_SAMPLER_OCCLUSION_MAP},
    [PC_MAP_EMISSIVE] = {PC_MESH_CONSTANT_HAS_EMISSIVE_MAP, PC_MESH_SAMPLER_EMISSIVE_MAP},
    [PC_MAP_LIGHT] = {PC_MESH_CONSTANT_HAS_LIGHTMAP, PC_MESH_SAMPLER_LIGHTMAP},
};

// The maps that the shader will read.
typedef struct map_set {
    pc_map maps[PC_CORE_MAPS];
    const pc_texture_record *textures[PC_CORE_MAPS]; // NULL for the others.
    int first;                                       // Or -1.
    bool packed_occlusion, separate_mappings;
} map_set;

static bool reads_map(pc_lighting lighting, pc_map_slot slot) {
    if (slot == PC_MAP_BASE_COLOR) return true;
    if (lighting == PC_LIGHTING_NORMALS) return slot == PC_MAP_NORMAL;
    return lighting != PC_LIGHTING_UNLIT && (lighting != PC_LIGHTING_LAMBERT || slot != PC_MAP_METALLIC_ROUGHNESS);
}

static map_set find_maps(const pc_engine *engine, const pc_material_record *material) {
    const pc_material_desc *desc = &material->desc;
    // A user's shader gets the mesh's coordinates as they are, and so do the maps of layers.
    map_set set = {.first = -1,
                   .separate_mappings = pc_bundle_find(engine, desc->shader, NULL) || material->layers.sampler_count};
    for (int slot = 0; slot < PC_CORE_MAPS; slot++) {
        set.maps[slot] = *pc_material_map_of(desc, slot);
        if (!reads_map(desc->lighting, slot)) continue;
        set.textures[slot] = pc_texture_find(engine, set.maps[slot].texture, NULL);
        if (!set.textures[slot] || slot == PC_MAP_LIGHT) continue; // A lightmap has coordinates of its own.
        if (set.first < 0) set.first = slot;
        set.separate_mappings |= !pc_same_mapping(&set.maps[slot], &set.maps[set.first]);
    }
    const pc_map *occlusion = &set.maps[PC_MAP_OCCLUSION], *roughness = &set.maps[PC_MAP_METALLIC_ROUGHNESS];
    set.packed_occlusion =
        set.textures[PC_MAP_OCCLUSION] && set.textures[PC_MAP_OCCLUSION] == set.textures[PC_MAP_METALLIC_ROUGHNESS]
        && pc_same_mapping(occlusion, roughness) && pc_same_sampling(occlusion->sampling, roughness->sampling);
    if (set.packed_occlusion) set.textures[PC_MAP_OCCLUSION] = NULL;
    return set;
}

static pc_texel_kind texels_of(const map_set *set, pc_map_slot slot) {
    return set->textures[slot] ? set->textures[slot]->texels : PC_TEXELS_STRAIGHT;
}

uint64_t pc_material_features(const pc_engine *engine, const pc_material_record *material) {
    const pc_material_desc *desc = &material->desc;
    map_set set = find_maps(engine, material);
    bool shows_targets = texels_of(&set, PC_MAP_BASE_COLOR) != PC_TEXELS_STRAIGHT
                         || texels_of(&set, PC_MAP_EMISSIVE) != PC_TEXELS_STRAIGHT;
    uint64_t features =
        pc_feature(PC_MESH_CONSTANT_HAS_UVS, set.first >= 0 || set.separate_mappings || set.textures[PC_MAP_LIGHT])
        | pc_feature(PC_MESH_CONSTANT_HAS_PACKED_OCCLUSION, set.packed_occlusion)
        | pc_feature(PC_MESH_CONSTANT_HAS_SEPARATE_MAPPINGS, set.separate_mappings)
        | pc_feature(PC_MESH_CONSTANT_SHOWS_TARGETS, shows_targets)
        | pc_feature(PC_MESH_CONSTANT_IS_MASKED, desc->alpha_mode == PC_ALPHA_MASK)
        | pc_feature(PC_MESH_CONSTANT_IS_BLENDED, desc->alpha_mode == PC_ALPHA_BLEND)
        | pc_feature(PC_MESH_CONSTANT_IS_DOUBLE_SIDED, desc->double_sided)
        | pc_feature(PC_MESH_CONSTANT_IS_UNLIT, desc->lighting == PC_LIGHTING_UNLIT)
        | pc_feature(PC_MESH_CONSTANT_IS_LAMBERT, desc->lighting == PC_LIGHTING_LAMBERT)
        | pc_feature(PC_MESH_CONSTANT_IS_BLINN_PHONG, desc->lighting == PC_LIGHTING_BLINN_PHONG)
        | pc_feature(PC_MESH_CONSTANT_IS_TOON, desc->lighting == PC_LIGHTING_TOON)
        | pc_feature(PC_MESH_CONSTANT_SHOWS_NORMALS, desc->lighting == PC_LIGHTING_NORMALS);
    for (int slot = 0; slot < PC_CORE_MAPS; slot++)
        features |= pc_feature(map_places[slot].constant, set.textures[slot]);
    return features | pc_layer_features(engine, material);
}

// KHR_texture_transform turns coordinates counter-clockwise as they appear in the picture, where v points down.
pc_mapping_struct pc_map_mapping(const pc_map *map) {
    float sine = pc_sin(map->rotation), cosine = pc_cos(map->rotation);
    pc_vec2 u = {cosine * map->scale.x, sine * map->scale.y}, v = {-sine * map->scale.x, cosine * map->scale.y};
    pc_mapping_struct mapping = {.offset = {map->offset.x, map->offset.y, 0, 0}};
    mapping.u = map->uv_set ? (pc_vec4){0, 0, u.x, u.y} : (pc_vec4){u.x, u.y, 0, 0};
    mapping.v = map->uv_set ? (pc_vec4){0, 0, v.x, v.y} : (pc_vec4){v.x, v.y, 0, 0};
    return mapping;
}

pc_sampling pc_map_sampling(const pc_map *map, uint32_t anisotropy) {
    pc_sampling sampling = map->sampling;
    bool is_trilinear =
        sampling.magnify == PC_FILTER_LINEAR && sampling.minify == PC_FILTER_LINEAR && sampling.mip == PC_MIP_LINEAR;
    if (is_trilinear && sampling.anisotropy <= 1) sampling.anisotropy = anisotropy;
    return sampling;
}

void pc_share_anisotropy(pc_draw *shared, uint32_t anisotropy) {
    shared->textures[PC_MESH_SAMPLER_BASE_COLOR_MAP].sampling.anisotropy = anisotropy;
}

uint32_t pc_shared_anisotropy(const pc_draw *shared) {
    return shared->textures[PC_MESH_SAMPLER_BASE_COLOR_MAP].sampling.anisotropy;
}

void pc_bind_material(pc_engine *engine, const pc_material_record *material, uint32_t anisotropy, pc_draw *draw) {
    const pc_material_desc *desc = &material->desc;
    map_set set = find_maps(engine, material);
    pc_material_block block = {
        .base_color = {desc->base_color.r, desc->base_color.g, desc->base_color.b, desc->alpha},
        .alpha_cutoff = desc->alpha_cutoff,
        .metallic = desc->metallic,
        .roughness = desc->roughness,
        .normal_scale = desc->normal_scale,
        .occlusion_strength = desc->occlusion_strength,
        .base_color_texels = (int32_t)texels_of(&set, PC_MAP_BASE_COLOR),
        .emissive_texels = (int32_t)texels_of(&set, PC_MAP_EMISSIVE),
        .lightmap_intensity = desc->lightmap_intensity,
        .porosity = desc->porosity,
        .pooling = desc->pooling,
        .toon_bands = (float)desc->toon_bands,
    };
    // Black keeps bounced light from filling in the shadows, which are all that it shows.
    if (desc->lighting == PC_LIGHTING_SHADOWS) block.base_color = (pc_vec4){0, 0, 0, desc->alpha};
    // KHR_materials_unlit shows the base colour alone.
    if (reads_map(desc->lighting, PC_MAP_EMISSIVE)) block.emissive = pc_vec3_of_rgb(desc->emissive);
    for (int slot = 0; slot < PC_CORE_MAPS; slot++) {
        pc_texture_binding *binding = &draw->textures[map_places[slot].sampler];
        *binding = (pc_texture_binding){0};
        if (!set.textures[slot]) continue;
        *binding = (pc_texture_binding){.texture = set.textures[slot]->texture,
                                        .sampling = pc_map_sampling(&set.maps[slot], anisotropy)};
        block.mappings[set.separate_mappings || slot == PC_MAP_LIGHT ? slot : 0] = pc_map_mapping(&set.maps[slot]);
    }
    // A mesh without tangents gets them from the normal map's coordinates, and a coat's bumps need them too.
    if (material->layers.samplers[PC_MAP_CLEARCOAT_NORMAL] && !set.textures[PC_MAP_NORMAL])
        block.mappings[PC_MAP_NORMAL] = pc_map_mapping(&desc->clearcoat_normal_map);
    draw->uniforms[PC_MESH_BLOCK_MATERIAL] = pc_device_push_uniforms(engine->device, &block, sizeof block);
    pc_bind_layers(engine, material, anisotropy, draw);
    pc_bind_parameters(engine, material, draw);
}
