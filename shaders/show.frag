#version 450

layout(set = 1, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 out_color;

void main() { out_color = textureLod(picture, v_uv, 0.0); }
