#version 450
#extension GL_GOOGLE_include_directive : require
#include "lit_frame.glsl"

layout(location = 0) in vec2 v_within;
layout(location = 1) in vec4 v_light;

// A tent across it keeps a thin streak's brightness steady wherever it falls among the pixels.
void main() {
    float cover = v_light.a * max(1.0 - abs(v_within.y), 0.0) * max(4.0 * v_within.x * (1.0 - v_within.x), 0.0);
    out_color = vec4(to_frame(v_light.rgb) * cover, cover);
}
