#version 450
// A ring's slope, added into 8-bit channels that hold the positive and the negative parts of x and of y.

layout(location = 0) in vec2 v_offset;
layout(location = 1) flat in vec2 v_wave;

layout(location = 0) out vec4 out_slope;

void main() {
    const float half_waves = 3.0, pi = 3.14159265;
    float radius = length(v_offset), behind_front = clamp((1.0 - radius) / v_wave.y, 0.0, 1.0);
    float wave = sin(behind_front * half_waves * pi) * (1.0 - behind_front * behind_front);
    vec2 slope = v_offset * (v_wave.x * wave / max(radius, 1e-3));
    out_slope = max(vec4(slope, -slope), 0.0);
}
