#version 450
// Lays one frame over part of another.

layout(std140, set = 0, binding = 0) uniform Inset {
    vec4 background; // Premultiplied, as the frame holds it.
    vec2 corner;
} inset;

layout(set = 1, binding = 0) uniform sampler2D frame;

layout(location = 0) out vec4 out_color;

void main() {
    vec4 color = texelFetch(frame, ivec2(gl_FragCoord.xy - inset.corner), 0);
    out_color = color + inset.background * (1.0 - color.a);
}
