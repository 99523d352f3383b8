// From a Surface to the colour that the frame holds: lights, shadows, the surroundings and fog. A fragment shader
// includes this file first, fills a Surface, and sets out_color to shade() of it.
#include "lit_frame.glsl"
#include "vector.glsl"

#include "brdf.glsl"
#include "surface_point.glsl"

#include "fog.glsl"
#include "lighting_models.glsl"
#include "clusters.glsl"
#include "probe.glsl"
#include "screen.glsl"
#include "shadows.glsl"
#include "wet/water.glsl"

layout(constant_id = 18) const bool has_environment = false;
layout(constant_id = 19) const bool has_lights = false;
layout(constant_id = 30) const bool has_clusters = false;
layout(constant_id = 31) const bool has_ambient = false;

// Levels below the 256-texel one have the roughness at which this is a whole number; prefilter.c inverts it.
// The last, at roughness 1, is the cosine lobe, so it holds the diffuse irradiance too.
float level_for(float roughness, float levels) {
    const float rough_levels = 5.0;
    float smoothness = 1.0 - roughness;
    return max(levels - rough_levels * smoothness * smoothness, 0.0);
}

// Two even hemispheres, through a lobe. For the cosine lobe, at roughness 1, this is exact.
vec3 ambient_at(vec3 direction, float roughness) {
    float lobe_width = max(roughness * roughness, 0.01);
    return mix(view.ambient_below, view.ambient_above, clamp(0.5 + 0.5 * direction.y / lobe_width, 0.0, 1.0));
}

// Roughness 1 gives the diffuse light.
vec3 surroundings_towards(vec3 position, vec3 direction, float roughness) {
    vec3 light = vec3(0.0);
    if (has_probe) light = probe_at(through_box(position, direction, roughness), level_for(roughness, probe.levels));
    else if (has_environment)
        light = environment_at(direction, level_for(roughness, view.environment_levels)) * view.environment_scale;
    if (has_ambient) light += ambient_at(direction, roughness);
    return light;
}

// The split sum of Karis, "Real Shading in Unreal Engine 4" (2013).
vec3 surrounding_light(Surface surface, Brdf brdf, Coat film, vec3 to_eye) {
    // A rough lobe's centre lies between the mirror direction and the normal.
    vec3 reflected = mix(reflect(-to_eye, surface.normal), surface.normal, brdf.alpha_squared);
    vec3 specular = vec3(0.0), diffuse = vec3(0.0);
    if (mirrors_surroundings()) specular = surroundings_towards(surface.position, reflected, surface.roughness);
    if (has_probe) diffuse = probe_at(surface.normal, probe.levels);
    else if (has_environment) diffuse = environment_at(surface.normal, view.environment_levels) * view.environment_scale;
    if (has_ambient) diffuse += ambient_at(surface.normal, 1.0);
    if (is_toon) diffuse = banded_surroundings(diffuse, surface.toon_bands);

    vec3 unhidden = vec3(1.0);
    float sharpest = surface.roughness;
    if (is_wet) sharpest = mix(sharpest, min(film.roughness, sharpest), film.amount);
    occlude(surface.position, brdf.diffuse_albedo, sharpest, surface.normal, to_eye, surface.occlusion, diffuse, unhidden);
    vec3 light = specular * unhidden * brdf.specular_albedo + diffuse * brdf.diffuse_albedo;
    if (is_wet) {
        if (film.amount > 0.0) {
            vec3 mirrored = surroundings_towards(surface.position, coat_reflection(film, to_eye), film.roughness);
            light = mix(light, mirrored * unhidden, film.albedo);
        }
    }
    return light;
}

void add_light(Light light, Surface surface, Brdf brdf, Coat film, vec3 to_eye, inout vec3 sum) {
    vec3 to_light;
    vec3 illuminance = illuminance_at(light, surface.position, to_light);
    float n_l = dot(surface.normal, to_light);
    if (n_l * max3(illuminance) > 0.0) {
        float share = shadow_at(light.shadow, surface.position, surface.smooth_normal, to_light);
        if (is_toon) n_l = banded_cosine(n_l, surface.toon_bands, brdf.pixel_turn);
        if (share > 0.0) {
            vec3 own = reflectance(brdf, surface.normal, to_eye, to_light) * illuminance * (n_l * share);
            if (is_wet) own = own * (1.0 - film.albedo) + illuminance * (coat_highlight(film, to_eye, to_light) * share);
            sum += own;
        }
    }
}

vec3 direct_light(Surface surface, Brdf brdf, Coat film, vec3 to_eye) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < view.light_count; i++)
        if (may_light(lights.list[i], surface.position, surface.normal))
            add_light(lights.list[i], surface, brdf, film, to_eye, sum);
    if (has_clusters) {
        Cluster cluster = cluster_at(surface.position);
        for (int i = 0; i < cluster.count; i++) {
            Light light;
            if (next_light(cluster, i, surface.position, light)) add_light(light, surface, brdf, film, to_eye, sum);
        }
    }
    return sum;
}

vec3 reflected_light(Surface surface) {
    vec3 to_eye = towards_eye(surface.position);
    Water water = no_water(surface);
    if (is_wet) water = soak(surface);
    Brdf brdf = brdf_of(surface, to_eye);
    Coat film = Coat(brdf, surface.normal, 0.0, 0.0, 0.0);
    if (is_wet) {
        film = water_coat(water, to_eye);
        submerge(brdf, surface, water);
    }
    vec3 light = vec3(0.0);
    if (has_environment || has_ambient) light = surrounding_light(surface, brdf, film, to_eye);
    if (has_lights) light += direct_light(surface, brdf, film, to_eye);
    if (has_lightmap) light += brdf.diffuse_color * surface.baked_light;
    return light;
}

// Premultiplied. It takes derivatives, so call it outside branches and before any discard.
vec4 shade(Surface surface) {
    vec3 light = surface.base_color;
    if (shows_normals) light = decode_srgb(surface.normal * 0.5 + 0.5) / view.exposure;
    else if (!is_unlit) light = reflected_light(surface);
    light = max(light + surface.emissive, 0.0);
    if (has_fog) light = fogged(light, surface.position);
    vec4 color = vec4(to_frame(light), 1.0);
    if (is_blended) color *= clamp(surface.alpha, 0.0, 1.0);
    return color;
}
