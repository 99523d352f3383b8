// The layers' ten maps share four samplers. Each sampler is read once, and each map then takes its own texel.

layout(set = 1, binding = 10) uniform sampler2D layer_map_0;
layout(set = 1, binding = 11) uniform sampler2D layer_map_1;
layout(set = 1, binding = 12) uniform sampler2D layer_map_2;
layout(set = 1, binding = 13) uniform sampler2D layer_map_3;

// The values of pc_map_slot, counted from the first of these.
const int MAP_SPECULAR = 0, MAP_SPECULAR_COLOR = 1, MAP_GLOSSINESS = 2, MAP_COAT = 3, MAP_COAT_ROUGHNESS = 4;
const int MAP_COAT_NORMAL = 5, MAP_SHEEN_COLOR = 6, MAP_SHEEN_ROUGHNESS = 7, MAP_TRANSMISSION = 8, MAP_THICKNESS = 9;

vec2 layer_uv(int unit, vec4 uvs) {
    return vec2(dot(layering.mappings[unit].u, uvs), dot(layering.mappings[unit].v, uvs))
           + layering.mappings[unit].offset.xy;
}

// A column for each sampler.
mat4 read_layer_texels(vec4 uvs, float bias) {
    mat4 texels = mat4(0.0);
    texels[0] = texture(layer_map_0, layer_uv(0, uvs), bias);
    if (layering.sampler_count > 1) texels[1] = texture(layer_map_1, layer_uv(1, uvs), bias);
    if (layering.sampler_count > 2) texels[2] = texture(layer_map_2, layer_uv(2, uvs), bias);
    if (layering.sampler_count > 3) texels[3] = texture(layer_map_3, layer_uv(3, uvs), bias);
    return texels;
}

// White for a map that the material lacks.
vec4 texel_of(mat4 texels, int map) {
    int unit = layering.samplers[map >> 2][map & 3];
    return unit < 0 ? vec4(1.0) : texels * vec4(equal(ivec4(unit), ivec4(0, 1, 2, 3)));
}
