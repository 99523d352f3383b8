#version 450
#extension GL_GOOGLE_include_directive : require
#include "place.glsl"

layout(location = 0) in vec4 in_position;
layout(location = 1) in vec4 in_color;
layout(location = 2) in vec4 in_offset;
layout(location = 0) out vec4 color;
layout(location = 1) flat out vec4 flat_color;

void main() {
    gl_Position = in_position * place.scale + place.shift + vec4(in_offset.xyz, 0);
    gl_PointSize = place.point_size;
    color = in_color * place.tint;
    flat_color = color;
}
