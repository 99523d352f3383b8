#version 450
// Keeps what a basin will cover, since a pass cannot read its own target.

layout(set = 1, binding = 0) uniform sampler2D frame;

layout(location = 0) out vec4 out_color;

void main() { out_color = texelFetch(frame, ivec2(gl_FragCoord.xy), 0); }
