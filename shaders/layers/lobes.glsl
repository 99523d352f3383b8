// How a layered surface shares out light. From the top: a clear coat, a sheen, the surface's own reflection, and then
// the body, which scatters light back or lets it through. Each layer gets what those above it leave.
#include "coat.glsl"
#include "sheen.glsl"

struct Lobes {
    Coat coat;
    Sheen sheen;
    Brdf base;
    vec3 unveiled;     // The diffuse colour where `specular` has taken the reflection away. `base` has the rest.
    vec3 diffuse;      // The whole diffuse colour.
    vec3 passed;       // The share of the light behind that crosses the body's surface.
    float under_coat;  // The share of light that reaches the sheen.
    float under_sheen; // The share that reaches the base.
};

float head_on_reflectance(float ior) { return ((ior - 1.0) * (ior - 1.0)) / ((ior + 1.0) * (ior + 1.0)); }

// As make_brdf(), but the dielectric has its own Fresnel term: KHR_materials_ior and KHR_materials_specular.
void make_base(Surface surface, Layers layers, float n_v, inout Lobes lobes) {
    vec3 f0 = min(head_on_reflectance(layers.ior) * layers.specular_color, 1.0);
    Brdf metal = make_brdf(surface.base_color, 1.0, surface.roughness, n_v);
    Brdf veil = make_brdf(f0, 1.0, surface.roughness, n_v);
    vec3 veil_albedo = veil.specular_albedo * layers.specular;
    vec3 body = surface.base_color * (1.0 - surface.metallic);
    float let_in = max(1.0 - max3(veil_albedo), 0.0);

    lobes.diffuse = body * (1.0 - layers.transmission);
    lobes.unveiled = lobes.diffuse * (1.0 - layers.specular);
    lobes.passed = body * layers.transmission * let_in;

    // evaluate_brdf() takes Fresnel's term to 1 at the rim, so a weaker one is scaled up here and down as a whole.
    float f90 = mix(layers.specular, 1.0, surface.metallic);
    lobes.base = metal;
    lobes.base.f0 = mix(f0 * layers.specular, surface.base_color, surface.metallic) / max(f90, 1e-6);
    lobes.base.compensation = mix(veil.compensation, metal.compensation, surface.metallic) * f90;
    lobes.base.specular_albedo = mix(veil_albedo, metal.specular_albedo, surface.metallic);
    lobes.base.diffuse_color = lobes.diffuse * (layers.specular * (1.0 - max3(f0)) / (1.0 - DIELECTRIC_F0));
    lobes.base.diffuse_albedo = lobes.diffuse * let_in;
}

Lobes make_lobes(Surface surface, Layers layers, vec3 to_eye) {
    Lobes lobes;
    make_base(surface, layers, dot(surface.normal, to_eye), lobes);
    lobes.coat = Coat(lobes.base, surface.normal, 0.0, 0.0, 0.0);
    lobes.sheen = Sheen(vec3(0.0), 1.0, 1.0, 0.0, 0.0);
    if (has_coat) lobes.coat = make_coat(layers.coat, DIELECTRIC_F0, layers.coat_roughness, layers.coat_normal, to_eye);
    if (has_sheen) lobes.sheen = make_sheen(layers.sheen_color, layers.sheen_roughness, lobes.base.n_v);
    lobes.under_coat = 1.0 - lobes.coat.albedo;
    lobes.under_sheen = lobes.under_coat * (1.0 - max3(lobes.sheen.color) * lobes.sheen.albedo);
    return lobes;
}

// Water takes the place of a clear coat, as far as it covers more than that does.
Lobes make_wet_lobes(inout Surface surface, Layers layers, vec3 to_eye) {
    Water water = no_water(surface);
    if (is_wet) water = soak(surface);
    Lobes lobes = make_lobes(surface, layers, to_eye);
    if (is_wet) {
        Coat own = lobes.coat;
        float amount = max(own.amount, water.film), share = water.film / max(amount, 1e-6);
        float past_sheen = lobes.under_sheen / max(lobes.under_coat, 1e-6);
        submerge(lobes.base, surface, water);
        lobes.coat = make_coat(amount, mix(WATER_F0, DIELECTRIC_F0, own.amount), mix(own.roughness, water.roughness, share),
                               unit(mix(own.normal, water.normal, share)), to_eye);
        lobes.under_coat = 1.0 - lobes.coat.albedo;
        lobes.under_sheen = lobes.under_coat * past_sheen;
    }
    return lobes;
}

// The screen-space passes follow one reflection from each pixel: the coat's, where there is much of one. The other
// lobe shares in it as far as their roughness is alike, and otherwise keeps to the environment.
struct Traced {
    vec3 normal;
    float roughness;
    float coat_share, base_share;
};

Traced traced_lobe(Surface surface, Coat coat) {
    const float least_coat = 0.25, alike = 0.05, unlike = 0.2;
    float likeness = 1.0 - smoothstep(alike, unlike, abs(surface.roughness - coat.roughness));
    Traced traced = Traced(surface.normal, surface.roughness, likeness, 1.0);
    if (coat.amount >= least_coat) traced = Traced(coat.normal, coat.roughness, 1.0, likeness);
    return traced;
}
