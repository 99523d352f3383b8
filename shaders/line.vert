#version 450
#extension GL_GOOGLE_include_directive : require
#include "view.glsl"

layout(location = 0) in vec3 in_position; // From the camera.
layout(location = 1) in vec3 in_color;    // As the frame holds it.

layout(location = 0) flat out vec3 v_color;

void main() {
    const float towards_eye = 1e-3; // So that a line that lies on a surface shows.
    gl_Position = view.to_clip * vec4(in_position + towards_eye * (view.eye.xyz * length(in_position) - in_position * view.eye.w), 1.0);
    v_color = in_color;
}
