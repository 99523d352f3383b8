#version 450
#extension GL_GOOGLE_include_directive : require
// Fetches the light of each hit in the source from the frame, which is the second source. Where what is hit has a hit
// of its own, the frame lacks that light as yet, so the rays are followed on.
#include "color.glsl"
#include "reflected.glsl"

// A buffer that is smaller than the frame catches a tiny lamp in one frame and misses it in the next, and its image
// would blink. So what is brighter than white counts only as far as the pixels round it agree.
vec3 steadied(vec3 light, ivec2 pixel) {
    const int reach = 3;
    ivec2 last = textureSize(second_source, 0) - 1;
    vec3 around = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 offset = (i < 2 ? ivec2(reach, 0) : ivec2(0, reach)) * (2 * (i & 1) - 1);
        around += 0.25 * texelFetch(second_source, clamp(pixel + offset, ivec2(0), last), 0).rgb;
    }
    return light * min(max(max3(around), 1.0) / max3(light), 1.0);
}

vec3 light_at(ivec2 texel) {
    vec2 to_frame = vec2(textureSize(second_source, 0)) / grid.size;
    ivec2 pixel = ivec2((vec2(texel) + 0.5) * to_frame);
    vec3 light = texelFetch(second_source, pixel, 0).rgb;
    if (to_frame.y > 1.5 && max3(light) > 1.0) light = steadied(light, pixel);
    return light;
}

void main() {
    const int most_hits = 4;
    const float faintest = 0.01, most_returned = 0.9;
    ivec2 ray = ivec2(gl_FragCoord.xy);
    vec4 first = texelFetch(source, ray, 0), hit = first;
    out_color = vec4(0.0);
    if (first.a == 0.0) return;

    vec3 light = vec3(0.0), share = vec3(1.0);
    for (int i = 0; i < most_hits; i++) {
        ivec2 texel = clamp(ray * grid.stride + ivec2(hit.xy), ivec2(0), ivec2(grid.size) - 1);
        light += light_at(texel) * share;
        ray = texel / grid.stride;
        hit = texelFetch(source, ray, 0);
        share *= hit.a;
        if (hit.a == 0.0) break;
        share *= reflected_share(texel, position_at(texel, depth_at(texel)), gloss_of(finish_at(texel)));
        if (max3(share) < faintest) break;
    }
    // What is left is taken to go the same way again, as a geometric series.
    out_color = vec4(light / (1.0 - min(share, most_returned)), 1.0) * first.a;
}
