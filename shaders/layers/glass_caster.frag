#version 450
#extension GL_GOOGLE_include_directive : require
// Glass fills as many of every 2x2 texels as it stops light, and the look-up's filter turns that into an even shade.
#include "color.glsl"
#include "mesh.glsl"

#include "block.glsl"
#include "texels.glsl"

layout(constant_id = 40) const bool is_dithered = false; // Its alpha is blended.

layout(set = 1, binding = 1) uniform sampler2D base_color_map;
layout(set = 1, binding = 2) uniform sampler2D metallic_roughness_map;

layout(location = 0) in vec4 v_uvs;
layout(location = 1) in vec4 v_color;
layout(location = 2) in float v_scale;

vec2 uv_of(int map) { return has_separate_mappings ? apply_mapping(map, v_uvs) : apply_mapping(0, v_uvs); }

float share_passed(vec3 color) {
    // A pane reflects a little at each face. A solid is a lens too, which gathers light away from most of its shadow.
    const float through_pane = 0.92, through_solid = 0.7;
    float metallic = material.metallic, transmission = layering.transmission, thickness = layering.thickness;
    if (has_metallic_roughness_map) metallic *= texture(metallic_roughness_map, uv_of(MAP_METALLIC_ROUGHNESS)).b;
    if (has_layer_maps) {
        mat4 texels = read_layer_texels(v_uvs, 0.0);
        transmission *= texel_of(texels, MAP_TRANSMISSION).r;
        thickness *= texel_of(texels, MAP_THICKNESS).g;
    }
    return luminance(color * exp(-layering.absorption * thickness * v_scale)) * transmission * (1.0 - metallic)
           * (thickness > 0.0 ? through_solid : through_pane);
}

void main() {
    vec4 base = v_color;
    if (has_base_color_map) base *= texture(base_color_map, uv_of(MAP_BASE_COLOR));
    float cover = 1.0 - share_passed(base.rgb);
    if (is_dithered) cover *= base.a;
    if (is_masked) cover *= step(material.alpha_cutoff, base.a);
    ivec2 odd = ivec2(gl_FragCoord.xy) & 1;
    if (cover < (float(2 * (odd.x ^ odd.y) + odd.y) + 0.5) / 4.0) discard;
}
