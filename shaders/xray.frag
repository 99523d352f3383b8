#version 450
// Paints where the nearest marked surface lies behind the nearest surface of all.

layout(std140, set = 0, binding = 0) uniform Xray {
    vec4 color; // Premultiplied, as the frame holds it.
} xray;

layout(set = 1, binding = 0) uniform sampler2D marked_depth;
layout(set = 1, binding = 1) uniform sampler2D scene_depth;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float marked = texelFetch(marked_depth, pixel, 0).r;
    out_color = marked < 1.0 && marked > texelFetch(scene_depth, pixel, 0).r ? xray.color : vec4(0.0);
}
