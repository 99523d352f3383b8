#version 450
#extension GL_GOOGLE_include_directive : require
#include "canvas.glsl"
#include "quad_corner.glsl"

layout(location = 0) in vec4 in_ends;  // Head, then tail, in pixels.
layout(location = 1) in vec4 in_shape; // Its radius in pixels, its z, its pc_particle_shape, and what it hides.
layout(location = 2) in vec4 in_light; // Not multiplied by the opacity in w.

layout(location = 0) out vec2 v_within;     // Pixels from the head, towards the tail and across.
layout(location = 1) flat out vec4 v_shape; // With its length in place of z.
layout(location = 2) flat out vec4 v_light;

void main() {
    vec2 corner = quad_corner(gl_VertexIndex), path = in_ends.zw - in_ends.xy;
    float span = length(path), reach = in_shape.x + 0.5;
    vec2 along = span > 1e-3 ? path / span : vec2(1.0, 0.0);
    v_within = vec2(mix(-reach, span + reach, corner.x), mix(-reach, reach, corner.y));
    v_shape = vec4(in_shape.x, span, in_shape.zw);
    v_light = in_light;
    vec2 pixel = in_ends.xy + along * v_within.x + vec2(-along.y, along.x) * v_within.y;
    gl_Position = vec4(pixel * canvas.pixel - 1.0, in_shape.y, 1.0);
}
