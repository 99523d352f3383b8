// The ways in which a Surface can answer light: one for each pc_lighting. With no constant set, it is physical.
#include "surface_kinds.glsl"

// The others save a read of the environment.
bool mirrors_surroundings() { return !is_lambert && !is_toon; }

Brdf brdf_of(Surface surface, vec3 to_eye) {
    if (!is_lambert && !is_blinn_phong && !is_toon)
        return make_brdf(surface.base_color, surface.metallic, surface.roughness, dot(surface.normal, to_eye));

    const float least_roughness = 0.05; // Any smoother, and the rounding of n.h would show in the highlight.
    float roughness = clamp(surface.roughness, least_roughness, 1.0), alpha = roughness * roughness;
    Brdf brdf = Brdf(surface.base_color, vec3(0.0), alpha * alpha, 1.0, vec3(1.0), vec3(0.0), surface.base_color, 0.0);
    if (is_blinn_phong) {
        brdf.f0 = brdf.specular_albedo = mix(vec3(DIELECTRIC_F0), surface.base_color, surface.metallic);
        brdf.diffuse_color *= 1.0 - surface.metallic;
        brdf.diffuse_albedo = brdf.diffuse_color * (1.0 - DIELECTRIC_F0);
    }
    if (is_toon) {
        brdf.f0 = mix(vec3(1.0), surface.base_color, surface.metallic) * (1.0 - roughness);
        brdf.pixel_turn = max(length(fwidth(surface.normal)) * sqrt(view.sample_area), 1e-4);
    }
    return brdf;
}

// The exponent gives the highlight the width of the GGX lobe. The factor before the power is the one at which a
// perfect reflector returns all of a light that falls straight on it.
vec3 blinn_phong(Brdf brdf, float n_h) {
    float shininess = max(2.0 / brdf.alpha_squared - 2.0, 1e-3);
    float scale = (shininess + 2.0) * (shininess + 4.0) / (8.0 * PI * (shininess + exp2(-0.5 * shininess)));
    return brdf.diffuse_albedo / PI + brdf.f0 * (scale * pow(clamp(n_h, 1e-6, 1.0), shininess));
}

// The highlight is a flat spot, as wide as the bright core of the GGX lobe.
vec3 toon(Brdf brdf, vec3 normal, vec3 halfway) {
    float inside = 0.75 * sqrt(brdf.alpha_squared) - distance(normal, halfway);
    return (brdf.diffuse_color + brdf.f0 * clamp(inside / brdf.pixel_turn + 0.5, 0.0, 1.0)) / PI;
}

// Per steradian, for a light above the surface.
vec3 reflectance(Brdf brdf, vec3 normal, vec3 to_eye, vec3 to_light) {
    vec3 result;
    if (is_lambert) result = brdf.diffuse_color / PI;
    else if (is_blinn_phong) result = blinn_phong(brdf, dot(normal, unit(to_eye + to_light)));
    else if (is_toon) result = toon(brdf, normal, unit(to_eye + to_light));
    else result = evaluate_brdf(brdf, normal, to_eye, to_light);
    return result;
}

// As ceil(), but each step is a ramp of this width, so that its edge is smooth.
float soft_ceil(float x, float width) { return floor(x) + min(fract(x) / min(width, 1.0), 1.0); }

float banded_cosine(float n_l, float bands, float pixel_turn) {
    return min(soft_ceil(n_l * bands, pixel_turn * bands) / bands, 1.0);
}

// The bands are shared out over two stops of brightness, and go on at that spacing. The hue is kept.
vec3 banded_surroundings(vec3 light, float bands) {
    float per_stop = 0.5 * bands, level = log2(max(luminance(light) * view.exposure, 1e-9)) * per_stop;
    return light * exp2((soft_ceil(level - 0.5, max(fwidth(level), 1e-4)) - level) / per_stop);
}
