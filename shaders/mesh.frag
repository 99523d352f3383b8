#version 450
#extension GL_GOOGLE_include_directive : require
// glTF's metallic-roughness material under an environment and punctual lights.
#include "lit_frame.glsl"
#include "mesh.glsl"
#include "vector.glsl"

#include "brdf.glsl"
#include "lights.glsl"
#include "surface.glsl"

#include "screen.glsl"
#include "shadows.glsl"

// Levels below the 256-texel one have the roughness at which this is a whole number; prefilter.c inverts it.
// The last, at roughness 1, is the cosine lobe, so it holds the diffuse irradiance too.
float level_for(float roughness) {
    const float rough_levels = 5.0;
    float smoothness = 1.0 - roughness;
    return max(view.environment_levels - rough_levels * smoothness * smoothness, 0.0);
}

// The split sum of Karis, "Real Shading in Unreal Engine 4" (2013).
vec3 environment_light(Brdf brdf, float roughness, float occlusion, vec3 normal, vec3 to_eye) {
    // A rough lobe's centre lies between the mirror direction and the normal.
    vec3 reflected = mix(reflect(-to_eye, normal), normal, brdf.alpha_squared);
    vec3 specular = environment_at(reflected, level_for(roughness));
    vec3 diffuse = environment_at(normal, view.environment_levels);
    occlude(brdf.diffuse_albedo, roughness, normal, to_eye, occlusion, diffuse, specular);
    return (specular * brdf.specular_albedo + diffuse * brdf.diffuse_albedo) * view.environment_scale;
}

vec3 punctual_light(Brdf brdf, vec3 smooth_normal, vec3 normal, vec3 to_eye) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < view.light_count; i++) {
        vec3 to_light;
        vec3 illuminance = light_at(i, v_position, to_light);
        float n_l = dot(normal, to_light);
        if (n_l * max3(illuminance) > 0.0)
            sum += evaluate_brdf(brdf, normal, to_eye, to_light) * illuminance * (n_l * shadow_at(lights.list[i].shadow, v_position, smooth_normal, to_light));
    }
    return sum;
}

vec3 reflected_light(Surface surface) {
    vec3 to_eye = unit(view.eye.xyz - v_position * view.eye.w);
    float side = 1.0;
    if (is_double_sided) side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = geometric_normal(to_eye, side);
    float roughness = surface.roughness;
    if (has_normals) roughness = filtered_roughness(roughness, normal);
    vec3 smooth_normal = normal * side;
    if (has_normal_map) normal = bumped_normal(normal, surface.bump);
    if (is_double_sided) normal *= side;

    Brdf brdf = make_brdf(surface.base_color, surface.metallic, roughness, dot(normal, to_eye));
    vec3 light = vec3(0.0);
    if (has_environment) light = environment_light(brdf, roughness, surface.occlusion, normal, to_eye);
    if (has_lights) light += punctual_light(brdf, smooth_normal, normal, to_eye);
    return light;
}

void main() {
    Surface surface = read_surface();
    vec3 light = surface.base_color;
    if (!is_unlit) light = reflected_light(surface);
    // Last, since derivatives are undefined once a neighbour has been discarded.
    if (is_masked) {
        if (surface.alpha < material.alpha_cutoff) discard;
    }
    out_color = vec4(to_frame(max(light + surface.emissive, 0.0)), 1.0);
    if (is_blended) out_color *= clamp(surface.alpha, 0.0, 1.0);
}
