#version 450
#extension GL_GOOGLE_include_directive : require
#include "canvas.glsl"
#include "quad_corner.glsl"

layout(location = 0) in vec4 in_ring; // Its centre and its radius in pixels, and the surface's slope.
layout(location = 1) in vec3 in_light;

layout(location = 0) out vec2 v_offset; // In pixels.
layout(location = 1) flat out vec2 v_radii;
layout(location = 2) flat out vec3 v_light;

// A ring seen exactly edge on would be lost in the surface's line, so it is shown from a little above.
const float FLATTENING = 0.16;

void main() {
    v_radii = in_ring.z * vec2(1.0, FLATTENING);
    v_offset = (quad_corner(gl_VertexIndex) * 2.0 - 1.0) * (v_radii + 1.0);
    v_light = in_light;
    gl_Position = vec4((in_ring.xy + v_offset - vec2(0.0, v_offset.x * in_ring.w)) * canvas.pixel - 1.0, 0.0, 1.0);
}
