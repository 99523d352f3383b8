#version 450
#extension GL_GOOGLE_include_directive : require
// The ring of a raindrop on a basin: an ellipse one pixel thick.
#include "frame.glsl"

layout(location = 0) in vec2 v_offset;
layout(location = 1) flat in vec2 v_radii;
layout(location = 2) flat in vec3 v_light;

void main() {
    const float tiny = 1e-6, far_side = 0.5;
    vec2 within = v_offset / v_radii;
    float radius = length(within), pixels_off = abs(radius - 1.0) * radius / (length(within / v_radii) + tiny);
    float cover = radius > 0.5 ? max(1.0 - pixels_off, 0.0) : 0.0;
    out_color = vec4(to_frame(v_light) * (cover * (v_offset.y < 0.0 ? far_side : 1.0)), 0.0);
}
