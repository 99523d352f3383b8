// The KHR_materials extensions that change how a surface takes light.
#include "model/gltf/gltf.h"

// An index of 0 stands for an endless one, at which `specular_color` is the reflectance itself.
static void read_ior(pc_json json, pc_material_desc *desc) {
    float ior = pc_json_number(pc_json_member(json, "ior"), desc->ior);
    desc->ior = ior == 0 ? (float)PC_FAR : pc_clamp(ior, 1, (float)PC_FAR);
}

static void read_specular(pc_json json, pc_material_desc *desc, pc_json *maps) {
    desc->specular = pc_gltf_factor(json, "specularFactor", desc->specular, 1);
    desc->specular_color = pc_gltf_color(json, "specularColorFactor", desc->specular_color, (float)PC_BRIGHT);
    maps[PC_MAP_SPECULAR] = pc_json_member(json, "specularTexture");
    maps[PC_MAP_SPECULAR_COLOR] = pc_json_member(json, "specularColorTexture");
}

static void read_clearcoat(pc_json json, pc_material_desc *desc, pc_json *maps) {
    desc->clearcoat = pc_gltf_factor(json, "clearcoatFactor", 0, 1);
    desc->clearcoat_roughness = pc_gltf_factor(json, "clearcoatRoughnessFactor", 0, 1);
    maps[PC_MAP_CLEARCOAT] = pc_json_member(json, "clearcoatTexture");
    maps[PC_MAP_CLEARCOAT_ROUGHNESS] = pc_json_member(json, "clearcoatRoughnessTexture");
    maps[PC_MAP_CLEARCOAT_NORMAL] = pc_json_member(json, "clearcoatNormalTexture");
    float scale = pc_json_number(pc_json_member(maps[PC_MAP_CLEARCOAT_NORMAL], "scale"), 1);
    desc->clearcoat_normal_scale = pc_clamp(scale, (float)-PC_FAR, (float)PC_FAR);
}

static void read_sheen(pc_json json, pc_material_desc *desc, pc_json *maps) {
    desc->sheen_color = pc_gltf_color(json, "sheenColorFactor", desc->sheen_color, 1);
    desc->sheen_roughness = pc_gltf_factor(json, "sheenRoughnessFactor", 0, 1);
    maps[PC_MAP_SHEEN_COLOR] = pc_json_member(json, "sheenColorTexture");
    maps[PC_MAP_SHEEN_ROUGHNESS] = pc_json_member(json, "sheenRoughnessTexture");
}

static void read_transmission(pc_json json, pc_material_desc *desc, pc_json *maps) {
    desc->transmission = pc_gltf_factor(json, "transmissionFactor", 0, 1);
    maps[PC_MAP_TRANSMISSION] = pc_json_member(json, "transmissionTexture");
}

// A distance of 0 is not allowed, and exporters write it for none.
static void read_volume(pc_json json, pc_material_desc *desc, pc_json *maps) {
    const float shortest = 1e-6f;
    desc->thickness = pc_gltf_factor(json, "thicknessFactor", 0, (float)PC_FAR);
    desc->attenuation_color = pc_gltf_color(json, "attenuationColor", desc->attenuation_color, 1);
    float distance = pc_json_number(pc_json_member(json, "attenuationDistance"), 0);
    if (distance > 0) desc->attenuation_distance = pc_max(distance, shortest);
    maps[PC_MAP_THICKNESS] = pc_json_member(json, "thicknessTexture");
}

// It is a dielectric whose reflectance is given outright, so nothing is lost in the change. It replaces the
// metallic-roughness values, which a file has beside it for readers that do not know it.
static void read_specular_glossiness(pc_json json, pc_material_desc *desc, pc_json *maps) {
    pc_gltf_color_and_alpha(json, "diffuseFactor", &desc->base_color, &desc->alpha);
    desc->metallic = 0;
    desc->roughness = 1 - pc_gltf_factor(json, "glossinessFactor", 1, 1);
    desc->ior = (float)PC_FAR;
    desc->specular = 1;
    desc->specular_color = pc_gltf_color(json, "specularFactor", (pc_rgb){1, 1, 1}, 1);
    maps[PC_MAP_BASE_COLOR] = pc_json_member(json, "diffuseTexture");
    maps[PC_MAP_SPECULAR_COLOR] = maps[PC_MAP_GLOSSINESS] = pc_json_member(json, "specularGlossinessTexture");
    maps[PC_MAP_METALLIC_ROUGHNESS] = maps[PC_MAP_SPECULAR] = (pc_json){0};
}

void pc_gltf_read_layers(pc_json material, pc_material_desc *desc, pc_json maps[PC_MAP_SLOTS]) {
    read_ior(pc_gltf_extension(material, "KHR_materials_ior"), desc);
    read_specular(pc_gltf_extension(material, "KHR_materials_specular"), desc, maps);
    read_clearcoat(pc_gltf_extension(material, "KHR_materials_clearcoat"), desc, maps);
    read_sheen(pc_gltf_extension(material, "KHR_materials_sheen"), desc, maps);
    read_transmission(pc_gltf_extension(material, "KHR_materials_transmission"), desc, maps);
    read_volume(pc_gltf_extension(material, "KHR_materials_volume"), desc, maps);
    pc_json glossy = pc_gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.value) read_specular_glossiness(glossy, desc, maps);
}
