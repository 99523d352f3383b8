#version 450
#extension GL_GOOGLE_include_directive : require
#include "lit_frame.glsl"

layout(location = 0) in vec3 v_direction;

void main() { out_color = vec4(to_frame(environment_at(v_direction, 0.0) * view.environment_scale), 1.0); }
