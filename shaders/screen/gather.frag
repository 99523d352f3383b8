#version 450
#extension GL_GOOGLE_include_directive : require
// Fetches the light of each hit in the source from the frame, which is the second source.
#include "grid.glsl"

void main() {
    vec4 hit = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    out_color = vec4(0.0);
    if (hit.a == 0.0) return;
    ivec2 texel = clamp(own_texel() + ivec2(hit.xy), ivec2(0), ivec2(grid.size) - 1);
    out_color = vec4(texelFetch(second_source, texel, 0).rgb, 1.0) * hit.a;
}
