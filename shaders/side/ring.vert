#version 450
#extension GL_GOOGLE_include_directive : require
#include "quad_corner.glsl"

layout(location = 0) in vec4 in_ellipse; // Its centre and its two radii, in clip space.
layout(location = 1) in vec2 in_wave;    // Its slope, and the share of its radius that the waves take.

layout(location = 0) out vec2 v_offset;
layout(location = 1) flat out vec2 v_wave;

void main() {
    v_offset = quad_corner(gl_VertexIndex) * 2.0 - 1.0;
    v_wave = in_wave;
    gl_Position = vec4(in_ellipse.xy + in_ellipse.zw * v_offset, 0.0, 1.0);
}
