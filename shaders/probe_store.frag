#version 450
#extension GL_GOOGLE_include_directive : require
// Makes one level of a probe's face, from its picture or from the level above.
#include "color.glsl"

layout(std140, set = 0, binding = 0) uniform Store {
    int source_side;
    int ratio;   // Of that to this level's side: 1 or 2.
    int mirrors; // Whether to swap left and right.
} store;

layout(set = 1, binding = 0) uniform sampler2D source;

layout(location = 0) out vec4 out_face;
layout(location = 1) out vec4 out_copy;

// Its light times its solid angle, and that angle. So weighted, each level holds the same light.
vec4 weighted(ivec2 texel) {
    vec2 place = (vec2(texel) + 0.5) * (2.0 / float(store.source_side)) - 1.0;
    float nearness = inversesqrt(1.0 + dot(place, place));
    if (store.mirrors != 0) texel.x = store.source_side - 1 - texel.x;
    return vec4(min(texelFetch(source, texel, 0).rgb, HALF_MAX), 1.0) * (nearness * nearness * nearness);
}

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * store.ratio;
    vec4 sum = weighted(first);
    if (store.ratio == 2)
        sum += weighted(first + ivec2(1, 0)) + weighted(first + ivec2(0, 1)) + weighted(first + ivec2(1, 1));
    out_face = vec4(min(sum.rgb / sum.a, HALF_MAX), 1.0);
    out_copy = out_face;
}
