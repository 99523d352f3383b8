#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec2 v_within;
layout(location = 1) flat in vec3 v_light;

// A tent across it keeps a thin streak's brightness steady wherever it falls among the pixels.
void main() {
    const float head_share = 0.1; // Of its length, so that a wide streak does not start bluntly.
    float along = min(v_within.x / head_share, 1.0) * (1.0 - v_within.x * v_within.x);
    out_color = vec4(to_frame(v_light * ((1.0 - abs(v_within.y)) * along)), 0.0);
}
