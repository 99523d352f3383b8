// What a material says of its layers. src/render/shade_layers.c fills it in. Include it after mesh.glsl.

layout(constant_id = 59) const bool has_coat = false;
layout(constant_id = 60) const bool has_coat_bumps = false;
layout(constant_id = 61) const bool has_sheen = false;
layout(constant_id = 62) const bool is_transmissive = false;
layout(constant_id = 63) const bool has_layer_maps = false;

layout(std140, set = 0, binding = 9) uniform Layering {
    vec3 specular_color;
    float specular;
    vec3 sheen_color;
    float sheen_roughness;
    vec3 absorption; // For each metre.
    float ior;
    float coat, coat_roughness, coat_normal_scale;
    float transmission, thickness;
    int sampler_count;
    Mapping mappings[4]; // One for each sampler.
    ivec4 samplers[3];   // For each map, in the order of pc_map_slot: its sampler, or -1.
} layering;
