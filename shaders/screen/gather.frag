#version 450
#extension GL_GOOGLE_include_directive : require
// Fetches the light of each hit in the source from the frame, which is the second source. Where what is hit has a hit
// of its own, the frame lacks that light as yet, so the rays are followed on.
#include "reflected.glsl"

void main() {
    const int most_hits = 4;
    const float faintest = 0.01, most_returned = 0.9;
    ivec2 ray = ivec2(gl_FragCoord.xy);
    vec4 first = texelFetch(source, ray, 0), hit = first;
    out_color = vec4(0.0);
    if (first.a == 0.0) return;

    vec2 to_frame = vec2(textureSize(second_source, 0)) / grid.size;
    vec3 light = vec3(0.0), share = vec3(1.0);
    for (int i = 0; i < most_hits; i++) {
        ivec2 texel = clamp(ray * grid.stride + ivec2(hit.xy), ivec2(0), ivec2(grid.size) - 1);
        light += texelFetch(second_source, ivec2((vec2(texel) + 0.5) * to_frame), 0).rgb * share;
        ray = texel / grid.stride;
        hit = texelFetch(source, ray, 0);
        share *= hit.a;
        if (hit.a == 0.0) break;
        share *= reflected_share(texel, position_at(texel, depth_at(texel)), gloss_of(finish_at(texel)));
        if (max(share.r, max(share.g, share.b)) < faintest) break;
    }
    // What is left is taken to go the same way again, as a geometric series.
    out_color = vec4(light / (1.0 - min(share, most_returned)), 1.0) * first.a;
}
