#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec2 v_within;
layout(location = 1) flat in vec4 v_shape;
layout(location = 2) flat in vec4 v_light;

const float PUFF = 1.0, BUBBLE = 2.0; // As in pc_particle_shape.

void main() {
    const float bubble_middle = 0.12, tail_strength = 0.25;
    float radius = v_shape.x, span = v_shape.y, along = clamp(v_within.x, 0.0, span);
    float away = length(vec2(v_within.x - along, v_within.y)), outward = min(away * away / (radius * radius), 1.0);
    float cover = clamp(radius + 0.5 - away, 0.0, 1.0);
    if (v_shape.z == PUFF) cover = (1.0 - outward) * (1.0 - outward);
    if (v_shape.z == BUBBLE) cover *= mix(bubble_middle, 1.0, outward * outward);
    cover *= v_light.a * mix(1.0, tail_strength, along / (span + radius));
    out_color = vec4(to_frame(v_light.rgb), v_shape.w) * cover;
}
