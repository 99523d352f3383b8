#version 450
#extension GL_GOOGLE_include_directive : require
// What an impostor needs to be lit again. Each texel is a sample that the bake averages with its neighbours.
#include "color.glsl"
#include "mesh.glsl"
#include "vector.glsl"
#include "view.glsl"

#include "surface.glsl"

layout(constant_id = 53) const bool is_dithered = false; // A blended surface covers as many samples as its alpha says.

layout(std140, set = 0, binding = 9) uniform Bake {
    float distance, radius;
} bake;

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_depth;

float dither_threshold() {
    ivec2 at = ivec2(gl_FragCoord.xy) % 3;
    return (float((at.x + at.y) % 3 * 3 + at.y) + 0.5) / 9.0;
}

void main() {
    Surface surface = read_surface();
    if (is_unlit) orient(surface);
    // The square root keeps the darks in 8 bits, and is cheap to undo.
    out_albedo = vec4(sqrt(clamp(surface.base_color, 0.0, 1.0)), 1.0);
    out_normal = vec4(surface.normal * 0.5 + 0.5, 1.0);
    out_depth = vec4(vec3(0.5 + 0.5 * (bake.distance - dot(v_position, view.forward)) / bake.radius), 1.0);
    if (is_masked || is_dithered) {
        if (surface.alpha < (is_dithered ? dither_threshold() : material.alpha_cutoff)) discard;
    }
}
