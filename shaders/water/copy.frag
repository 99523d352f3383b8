#version 450
// Copies the frame for water to read, with depths as metres along the view.

layout(std140, set = 0, binding = 0) uniform WaterCopy {
    vec4 over, under; // From pc_shot_depth_terms().
    vec2 pixel;
} copy;

layout(set = 1, binding = 0) uniform sampler2D frame;
layout(set = 1, binding = 1) uniform sampler2D depths;

layout(location = 0) out vec4 out_color;
layout(location = 1) out uint out_depth; // The bits of a float, since not every device can draw into those.

void main() {
    const float sky_distance = 1e7;
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float stored = texelFetch(depths, texel, 0).r;
    vec4 clip = vec4(vec3(gl_FragCoord.xy * copy.pixel, stored) * 2.0 - 1.0, 1.0);
    out_color = texelFetch(frame, texel, 0);
    out_depth = floatBitsToUint(stored < 1.0 ? dot(copy.over, clip) / dot(copy.under, clip) : sky_distance);
}
