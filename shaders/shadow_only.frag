#version 450
#extension GL_GOOGLE_include_directive : require
// A surface that is seen only where it is in shade. It is black, and covers what is behind it by the share of its light
// that something keeps from it, so that it darkens a backdrop as much as it would darken a matte floor.
#include "shade.glsl"

#include "mesh.glsl"
#include "surface.glsl"

// Each sum is an illuminance over pi: in x what would arrive with nothing in the way, and in y what does.
vec2 from_surroundings(Surface surface) {
    vec3 whole = surroundings_towards(surface.position, surface.normal, 1.0), arriving = whole, unused = vec3(1.0);
    occlude(surface.position, vec3(0.0), 1.0, surface.normal, towards_eye(surface.position), 1.0, arriving, unused);
    return vec2(luminance(whole), luminance(arriving));
}

vec2 from_light(Light light, Surface surface) {
    vec3 to_light;
    float whole = luminance(illuminance_at(light, surface.position, to_light)) * dot(surface.normal, to_light) / PI;
    vec2 sums = vec2(0.0);
    if (whole > 0.0) sums = whole * vec2(1.0, shadow_at(light.shadow, surface.position, surface.smooth_normal, to_light));
    return sums;
}

vec2 from_lights(Surface surface) {
    vec2 sums = vec2(0.0);
    for (int i = 0; i < view.light_count; i++) sums += from_light(lights.list[i], surface);
    if (has_clusters) {
        Cluster cluster = cluster_at(surface.position);
        for (int i = 0; i < cluster.count; i++) {
            Light light;
            if (next_light(cluster, i, surface.position, light)) sums += from_light(light, surface);
        }
    }
    return sums;
}

void main() {
    Surface surface = read_surface();
    vec2 sums = from_surroundings(surface);
    if (has_lights) sums += from_lights(surface);
    float lost = sums.x > 0.0 ? 1.0 - sums.y / sums.x : 0.0;
    out_color = vec4(0.0, 0.0, 0.0, clamp(lost, 0.0, 1.0) * clamp(surface.alpha, 0.0, 1.0));
}
