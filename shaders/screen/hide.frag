#version 450
#extension GL_GOOGLE_include_directive : require
// Makes the visibility buffer of a view with reflections. Where a ray has hit, the surroundings are hidden, so the lit
// draws leave out just the share that reflect.frag puts back. The source has the blurred hits.
#include "mirror.glsl"
#include "visibility.glsl"

layout(constant_id = 0) const bool has_occlusion = false;

void main() {
    ivec2 texel = own_texel();
    float depth = depth_at(texel);
    out_color = ALL_OPEN;
    if (depth == 0.0) return;

    vec4 seen = ALL_OPEN;
    if (has_occlusion) {
        float n_v = dot(normal_at(texel), towards_eye(position_at(texel, depth)));
        seen = visibility_at(place_of(vec2(texel) + 0.5, depth, n_v));
    }
    // On a smooth surface, the rays know better than occlusion does what is hidden.
    uint finish = finish_at(texel);
    float roughness = finish_roughness(finish), hidden = texelFetch(source, ivec2(gl_FragCoord.xy), 0).a;
    float specular = mix(1.0, lobe_share(seen, roughness), min(roughness / mirror.max_roughness, 1.0));
    out_color = visibility_texel(seen.r, specular * (1.0 - hidden * gloss_of(finish)), seen.a, depth);
}
