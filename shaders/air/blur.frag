#version 450
#extension GL_GOOGLE_include_directive : require
// The mean of 3 by 3 texels of the halos, but not across an edge.
#include "nearness.glsl"

layout(std140, set = 0, binding = 0) uniform HaloBlur {
    vec2 size; // Of the source.
} blur;

layout(set = 1, binding = 0) uniform sampler2D source;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), last = ivec2(blur.size) - 1;
    float own = texelFetch(source, texel, 0).a;
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec4 other = texelFetch(source, clamp(texel + ivec2(x, y), ivec2(0), last), 0);
            sum += vec4(other.rgb, 1.0) * likeness(other.a, own);
        }
    }
    out_color = vec4(sum.rgb / sum.a, own);
}
