#version 450
#extension GL_GOOGLE_include_directive : require
// Debug lines.
#include "view.glsl"

layout(location = 0) in vec3 in_position; // From the camera.
layout(location = 1) in vec3 in_color;    // As the frame holds it.

layout(location = 0) flat out vec3 v_color;

// A line is up to half a pixel off its place, so one that lies on a surface would half sink into it. It is drawn a few
// pixels' width nearer, though not so near that it is clipped.
void main() {
    const float pixels_nearer = 4.0;
    float zoom = length(vec3(view.to_clip[0].y, view.to_clip[1].y, view.to_clip[2].y));
    float shift = pixels_nearer * 2.0 * view.pixel.y / zoom;
    vec3 way = (view.eye.xyz - in_position * view.eye.w) * (shift / (1.0 + shift * view.eye.w));
    vec4 own = view.to_clip * vec4(in_position, 1.0);
    gl_Position = view.to_clip * vec4(in_position + way, 1.0);
    if (own.z >= -own.w) gl_Position.z = max(gl_Position.z, -gl_Position.w);
    v_color = in_color;
}
