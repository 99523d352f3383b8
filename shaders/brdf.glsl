// The metallic-roughness BRDF of the glTF 2.0 specification, appendix B: a GGX lobe with height-correlated Smith
// visibility and Schlick's Fresnel, over a Lambertian base.

const float PI = 3.14159265;
const float DIELECTRIC_F0 = 0.04; // An index of refraction of 1.5.

struct Brdf {
    vec3 diffuse_color, f0;
    float alpha_squared, n_v;
    vec3 compensation;                    // Restores the light that bounces more than once among the microfacets.
    vec3 specular_albedo, diffuse_albedo; // The shares of even light that each lobe sends to the eye.
    float pixel_turn;                     // How far the normal turns in a pixel. Only toon shading needs it.
};

// The share of even light that the specular lobe reflects in one bounce: in x with no Fresnel term, and in y weighted
// by Schlick's (1 - v.h)^5. These rational functions come from fit_albedo.py. They are within 0.032 and 0.016 of the
// integrals wherever n.v is above 0.1, and cost less than reading a table.
vec2 lobe_albedo(float n_v, float alpha) {
    vec4 c0 = vec4(0.00005, 0.00793, 0.0, 0.00894)
              + n_v * (vec4(0.24786, -0.01963, 0.24295, 0.0) + n_v * vec4(0.32824, 0.01198, 0.33706, 0.11061));
    vec4 c1 = vec4(0.87526, 0.04714, 1.0, 0.10872)
              + n_v * (vec4(0.10563, -0.09496, 0.0, 0.0) + n_v * vec4(0.25954, 0.0465, 0.0, 0.0));
    vec4 c2 = vec4(0.34955, -0.02316, 0.33077, 1.0) + n_v * vec4(-1.30992, 0.028, 0.88552, 0.64466);
    vec4 sums = c0 + alpha * (c1 + alpha * c2);
    return clamp(sums.xy / sums.zw, 0.0, 1.0);
}

Brdf make_brdf(vec3 base_color, float metallic, float roughness, float n_v) {
    // Any smoother, and a punctual light's highlight would fall between pixels. A normal may face away from the eye.
    const float least_roughness = 0.03, least_n_v = 0.01;
    roughness = clamp(roughness, least_roughness, 1.0);
    float alpha = roughness * roughness;

    Brdf brdf;
    brdf.pixel_turn = 0.0;
    brdf.alpha_squared = alpha * alpha;
    brdf.n_v = clamp(n_v, least_n_v, 1.0);
    brdf.diffuse_color = base_color * (1.0 - metallic);
    brdf.f0 = mix(vec3(DIELECTRIC_F0), base_color, metallic);

    // The lobe is scaled so that a perfect reflector loses nothing (Turquin, "Practical multiple scattering
    // compensation for microfacet models", 2019), and the base gets whatever the dielectric's lobe leaves.
    vec2 albedo = lobe_albedo(brdf.n_v, alpha);
    float lost = 1.0 / albedo.x - 1.0;
    float dielectric = mix(albedo.y, albedo.x, DIELECTRIC_F0) * (1.0 + DIELECTRIC_F0 * lost);
    vec3 metal = mix(vec3(albedo.y), vec3(albedo.x), base_color) * (1.0 + base_color * lost);
    brdf.compensation = 1.0 + brdf.f0 * lost;
    brdf.specular_albedo = mix(vec3(dielectric), metal, metallic);
    brdf.diffuse_albedo = brdf.diffuse_color * (1.0 - dielectric);
    return brdf;
}

// Per steradian, for a light above the surface.
vec3 evaluate_brdf(Brdf brdf, vec3 normal, vec3 to_eye, vec3 to_light) {
    vec3 halfway = unit(to_eye + to_light);
    float a2 = brdf.alpha_squared, n_v = brdf.n_v, n_l = dot(normal, to_light), n_h = dot(normal, halfway);
    // The cross product is 1 - (n.h)^2 without the cancellation, which would make a sharp highlight grainy.
    vec3 off_peak = cross(normal, halfway);
    float spread = max(dot(off_peak, off_peak) + n_h * n_h * a2, a2);
    float distribution = a2 / (PI * spread * spread);
    float visibility = 0.5 / (n_l * sqrt(mix(n_v * n_v, 1.0, a2)) + n_v * sqrt(mix(n_l * n_l, 1.0, a2)));

    float away = max(1.0 - dot(to_eye, halfway), 0.0), grazing = (away * away) * (away * away) * away;
    vec3 specular = mix(brdf.f0, vec3(1.0), grazing) * brdf.compensation * (distribution * visibility);
    return specular + brdf.diffuse_color * ((1.0 - DIELECTRIC_F0) * (1.0 - grazing) / PI);
}
