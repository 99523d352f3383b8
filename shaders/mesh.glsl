// What the two stages of the mesh shader share. Constant 0 is in lit_frame.glsl; 5 and 20 to 24 are in placing.glsl.
#include "surface_kinds.glsl"

// What the mesh has, and needs.
layout(constant_id = 1) const bool has_normals = false;
layout(constant_id = 2) const bool has_tangents = false;
layout(constant_id = 3) const bool has_uvs = false;
layout(constant_id = 4) const bool has_colors = false;

// What the material has.
layout(constant_id = 6) const bool has_base_color_map = false;
layout(constant_id = 7) const bool has_metallic_roughness_map = false;
layout(constant_id = 8) const bool has_normal_map = false;
layout(constant_id = 9) const bool has_occlusion_map = false;
layout(constant_id = 10) const bool has_emissive_map = false;
layout(constant_id = 11) const bool has_packed_occlusion = false;  // In the red of the metallic-roughness map.
layout(constant_id = 12) const bool has_separate_mappings = false; // Without this, the first mapping serves all but the lightmap.
layout(constant_id = 13) const bool shows_targets = false;         // Some map's texels are not straight.
layout(constant_id = 14) const bool is_masked = false;
layout(constant_id = 16) const bool is_double_sided = false;

// The values of pc_map_slot.
const int MAP_BASE_COLOR = 0, MAP_METALLIC_ROUGHNESS = 1, MAP_NORMAL = 2, MAP_OCCLUSION = 3, MAP_EMISSIVE = 4;
const int MAP_LIGHT = 5;

// From both UV sets to a map's own coordinates.
struct Mapping {
    vec4 u, v;
    vec4 offset;
};

layout(std140, set = 0, binding = 1) uniform Material {
    vec4 base_color;
    vec3 emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    Mapping mappings[6];
    int base_color_texels, emissive_texels;
    float lightmap_intensity, toon_bands;
    float porosity, pooling;
} material;

vec2 apply_mapping(int map, vec4 uvs) {
    return vec2(dot(material.mappings[map].u, uvs), dot(material.mappings[map].v, uvs))
           + material.mappings[map].offset.xy;
}
