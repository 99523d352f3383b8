// A thin clear layer over a surface: varnish, or water. It reflects by Fresnel's law, and what it does not reflect
// reaches the surface beneath and comes back unbent. Include it after brdf.glsl.
#ifndef COAT_GLSL
#define COAT_GLSL

struct Coat {
    Brdf lobe;
    vec3 normal;
    float amount, roughness;
    float albedo; // The share of even light that it reflects. All that is beneath is dimmed by this much.
};

// `amount` is the share of the surface that it covers, and `f0` its reflectance head-on.
Coat make_coat(float amount, float f0, float roughness, vec3 normal, vec3 to_eye) {
    // A metal is a lobe with nothing beneath it.
    Brdf lobe = make_brdf(vec3(f0), 1.0, roughness, dot(normal, to_eye));
    return Coat(lobe, normal, amount, roughness, amount * lobe.specular_albedo.g);
}

// The radiance that it sends to the eye for each lux of a light.
float coat_highlight(Coat coat, vec3 to_eye, vec3 to_light) {
    float n_l = dot(coat.normal, to_light);
    return n_l > 0.0 ? evaluate_brdf(coat.lobe, coat.normal, to_eye, to_light).g * n_l * coat.amount : 0.0;
}

// Where in the surroundings its reflection comes from.
vec3 coat_reflection(Coat coat, vec3 to_eye) {
    return mix(reflect(-to_eye, coat.normal), coat.normal, coat.lobe.alpha_squared);
}
#endif
