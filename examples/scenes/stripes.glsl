#version 450
#extension GL_GOOGLE_include_directive : require
// Stripes of glowing enamel that climb a surface in a spiral, worn away where a texture says so.
#include "petrichor.glsl"

PARAMETERS {
    vec3 color;
    float glow;
    vec2 count;  // Stripes along each of the mesh's coordinates.
    float speed; // Stripes a second.
};
TEXTURE(0) wear;

vec4 paint(Surface surface) {
    float phase = dot(mesh_uv(0), count) + speed * view_time();
    float inside = 0.25 - abs(fract(phase) - 0.5);
    float stripe = clamp(0.5 + inside / max(fwidth(phase), 1e-6), 0.0, 1.0); // An edge one pixel wide.
    stripe *= texture(wear, mesh_uv(0)).r;

    surface.base_color = mix(surface.base_color, color, stripe);
    surface.metallic *= 1.0 - stripe;
    surface.roughness = mix(surface.roughness, 0.15, stripe);
    surface.emissive += color * glow * stripe;
    return shade(surface);
}
