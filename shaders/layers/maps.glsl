// The layers' maps. They take the samplers that a user's shader has for its own, so only the engine's include this.
#include "texels.glsl"

vec3 bumped_coat(vec3 smooth_normal, vec3 texel) {
    float side = is_double_sided && !gl_FrontFacing ? -1.0 : 1.0;
    vec3 bump = (texel * 2.0 - 1.0) * vec3(vec2(layering.coat_normal_scale), 1.0);
    return bumped_normal(smooth_normal * side, bump) * side;
}

Layers read_mapped_layers(inout Surface surface) {
    Layers layers = read_layers(surface);
    if (has_layer_maps) {
        mat4 texels = read_layer_texels(vec4(v_uv, v_second_uv), view.mip_bias);
        surface.roughness = mix(1.0, surface.roughness, texel_of(texels, MAP_GLOSSINESS).a);
        layers.specular *= texel_of(texels, MAP_SPECULAR).a;
        layers.specular_color *= texel_of(texels, MAP_SPECULAR_COLOR).rgb;
        if (has_coat) {
            layers.coat *= texel_of(texels, MAP_COAT).r;
            layers.coat_roughness = layering.coat_roughness * texel_of(texels, MAP_COAT_ROUGHNESS).g;
            if (has_normals) layers.coat_roughness = filtered_roughness(layers.coat_roughness, surface.smooth_normal);
        }
        if (has_coat_bumps)
            layers.coat_normal = bumped_coat(surface.smooth_normal, texel_of(texels, MAP_COAT_NORMAL).rgb);
        if (has_sheen) {
            layers.sheen_color *= texel_of(texels, MAP_SHEEN_COLOR).rgb;
            layers.sheen_roughness *= texel_of(texels, MAP_SHEEN_ROUGHNESS).a;
        }
        if (is_transmissive) {
            layers.transmission *= texel_of(texels, MAP_TRANSMISSION).r;
            layers.thickness *= texel_of(texels, MAP_THICKNESS).g;
        }
    }
    return layers;
}
