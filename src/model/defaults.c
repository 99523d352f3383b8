// The defaults of the values that documents and scenes have in common.
#include "base/scalar.h"

#include <petrichor/light.h>
#include <petrichor/material.h>

pc_material_desc pc_material_defaults(void) {
    const pc_map no_map = {
        .sampling = {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_LINEAR, PC_WRAP_REPEAT, PC_WRAP_REPEAT, 1},
        .scale = {1, 1},
    };
    return (pc_material_desc){
        .stamp = PC_STAMP,
        .base_color = {1, 1, 1},
        .alpha = 1,
        .roughness = 0.5f,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5f,
        .base_color_map = no_map,
        .metallic_roughness_map = no_map,
        .normal_map = no_map,
        .occlusion_map = no_map,
        .emissive_map = no_map,
        .lightmap = {.sampling = no_map.sampling, .uv_set = 1, .scale = no_map.scale},
        .lightmap_intensity = 1,
        .gets_wet = true,
        .porosity = PC_AUTO,
        .pooling = 1,
        .toon_bands = 3,
        .ior = 1.5f,
        .specular = 1,
        .specular_color = {1, 1, 1},
        .clearcoat_normal_scale = 1,
        .attenuation_color = {1, 1, 1},
        .attenuation_distance = INFINITY,
        .specular_map = no_map,
        .specular_color_map = no_map,
        .glossiness_map = no_map,
        .clearcoat_map = no_map,
        .clearcoat_roughness_map = no_map,
        .clearcoat_normal_map = no_map,
        .sheen_color_map = no_map,
        .sheen_roughness_map = no_map,
        .transmission_map = no_map,
        .thickness_map = no_map,
    };
}

pc_light_desc pc_light_defaults(void) {
    return (pc_light_desc){
        .stamp = PC_STAMP,
        .kind = PC_LIGHT_POINT,
        .color = {1, 1, 1},
        .intensity = 1,
        .range = INFINITY,
        .outer_angle = PC_PI / 4,
        .shadow = {.enabled = true, .bias = 0.25f, .normal_offset = 1.5f, .softness = 1},
    };
}
