// What the screen-space passes found, for lit draws. Constants 44 to 47, block 6 and sampler 9 are kept for it.
#include "screen/visibility.glsl"

layout(constant_id = 44) const bool has_visibility = false;

// What hides the light is taken to have the surface's own colour and to be as hidden, so the bounces between them form
// a geometric series. Pale things stay pale, and coloured ones deepen.
vec3 with_bounces(vec3 open, vec3 albedo) {
    return open / (1.0 - lookup.returned * min(albedo, 1.0) * max(1.0 - open, 0.0));
}

// Dims the light that arrives from the surroundings, before the surface reflects it. `baked` is the material's own
// occlusion. It and the screen often know of the same crease, so the darker of the two counts, and not their product.
void occlude(vec3 position, vec3 albedo, float roughness, vec3 normal, vec3 to_eye, float baked, inout vec3 diffuse,
             inout vec3 specular) {
    const vec3 warmer = vec3(0.2, 0.0, -0.8); // From sky to sun, or to a lamp, blue changes the most.
    vec3 diffuse_share = vec3(baked);
    float specular_share = baked;
    if (has_visibility) {
        vec4 seen = visibility_at(place_of(gl_FragCoord.xy, dot(position, view.forward), dot(normal, to_eye)));
        vec3 open = max(seen.r + warmth_of(seen) * warmer, 0.0);
        diffuse_share = min(with_bounces(open, albedo), baked * max(open, 1.0));
        specular_share = min(lobe_share(seen, roughness * lookup.widens_lobes), baked);
    }
    diffuse *= diffuse_share;
    specular *= specular_share;
}
