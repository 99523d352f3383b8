// What one pixel shows, before any light falls on it. shade() in shade.glsl takes it from here.
#ifndef SURFACE_POINT_GLSL
#define SURFACE_POINT_GLSL
#include "eye.glsl"

struct Surface {
    vec3 position;      // With the camera as the origin, as in view.glsl.
    vec3 normal;        // Of unit length, on the side that is seen.
    vec3 smooth_normal; // The same before any bumps. Shadows are looked up along it.
    vec3 bump;          // A normal map's direction in tangent space, which `normal` already includes.
    vec3 base_color;
    float alpha, metallic, roughness;
    float occlusion; // The share of the surroundings' light that arrives.
    vec3 emissive;
    vec3 baked_light; // What a white surface would show of light that was worked out beforehand.
    float toon_bands;
    float porosity; // Below 0, it follows from the roughness and the metalness.
    float pooling;  // How readily puddles gather on it.
};

// It has the values of pc_material_defaults().
Surface plain_surface(vec3 position, vec3 normal) {
    return Surface(position, normal, normal, vec3(0.0, 0.0, 1.0), vec3(1.0), 1.0, 0.0, 0.5, 1.0, vec3(0.0), vec3(0.0),
                   3.0, -1.0, 1.0);
}

// A normal that turns within a pixel spreads the reflection as roughness does. Without this, thin and distant curves
// sparkle. After Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing" (2019).
float filtered_roughness(float roughness, vec3 normal) {
    const float pixel_variance = 0.15, largest_spread = 0.18;
    vec3 normal_x = dFdx(normal), normal_y = dFdy(normal);
    float spread = pixel_variance * view.sample_area * (dot(normal_x, normal_x) + dot(normal_y, normal_y));
    float alpha = roughness * roughness;
    return sqrt(sqrt(min(alpha * alpha + min(spread, largest_spread), 1.0)));
}
#endif
