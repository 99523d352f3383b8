// The fibres that stand up from a cloth, after Conty and Kulla, "Production Friendly Microfacet Sheen BRDF" (2017), as
// KHR_materials_sheen has it. Include it after brdf.glsl.

struct Sheen {
    vec3 color;
    float alpha, n_v;
    float masking; // Smith's lambda, towards the eye.
    float albedo;  // The share of even light that white fibres send to the eye.
};

// The paper's fit to the logarithm of lambda, for cosines up to a half.
float fitted_masking(float cosine, float alpha) {
    float smoothness = (1.0 - alpha) * (1.0 - alpha);
    vec4 k = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    return k.x / (1.0 + k.y * pow(max(cosine, 1e-6), k.z)) + k.w * cosine + mix(-4.32054, -4.85967, smoothness);
}

float sheen_masking(float cosine, float alpha) {
    float nearer_end = fitted_masking(min(cosine, 1.0 - cosine), alpha);
    return exp(cosine < 0.5 ? nearer_end : 2.0 * fitted_masking(0.5, alpha) - nearer_end);
}

// This rational function comes from fit_albedo.py. It is within 0.027 of the integral wherever n.v is above 0.1.
float sheen_albedo(float n_v, float roughness) {
    vec2 c0 = vec2(-0.00027, 0.00023) + n_v * (vec2(-0.01364, 0.0) + n_v * vec2(0.01585, 0.25828));
    vec2 c1 = vec2(0.06693, 0.03444) + n_v * (vec2(-0.05276, 0.0) + n_v * vec2(-0.00179, 0.0));
    vec2 c2 = vec2(-0.17167, 0.0) + n_v * (vec2(0.21268, 0.33584) + n_v * vec2(-0.28102, 0.0));
    vec2 c3 = vec2(0.37268, 0.22781) + n_v * (vec2(0.20154, 1.0) + n_v * vec2(-0.04414, 0.0));
    vec2 sums = c0 + roughness * (c1 + roughness * (c2 + roughness * c3));
    return clamp(sums.x / sums.y, 0.0, 1.0);
}

Sheen make_sheen(vec3 color, float roughness, float n_v) {
    const float least_roughness = 0.07; // Any smoother, and the rim is thinner than a pixel.
    roughness = clamp(roughness, least_roughness, 1.0);
    float alpha = roughness * roughness;
    return Sheen(color, alpha, n_v, sheen_masking(n_v, alpha), sheen_albedo(n_v, roughness));
}

// The radiance that it sends to the eye for each lux of a light above the surface.
vec3 sheen_highlight(Sheen sheen, vec3 normal, vec3 to_eye, vec3 to_light) {
    float n_h = dot(normal, unit(to_eye + to_light)), sharpness = 1.0 / sheen.alpha;
    float distribution = (2.0 + sharpness) * pow(max(1.0 - n_h * n_h, 1e-6), 0.5 * sharpness) / (2.0 * PI);
    float unmasked = 1.0 / (1.0 + sheen.masking + sheen_masking(dot(normal, to_light), sheen.alpha));
    return sheen.color * (distribution * unmasked / (4.0 * sheen.n_v));
}
