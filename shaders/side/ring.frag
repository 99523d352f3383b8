#version 450
#extension GL_GOOGLE_include_directive : require
// A ring's slope, added into 8-bit channels that hold the positive and the negative parts of x and of y.
#include "ring_wave.glsl"

layout(location = 0) in vec2 v_offset;
layout(location = 1) flat in vec2 v_wave;

layout(location = 0) out vec4 out_slope;

void main() {
    float radius = length(v_offset), behind_front = clamp((1.0 - radius) / v_wave.y, 0.0, 1.0);
    vec2 slope = v_offset * (v_wave.x * ring_wave(behind_front) / max(radius, 1e-3));
    out_slope = max(vec4(slope, -slope), 0.0);
}
