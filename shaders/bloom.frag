#version 450
#extension GL_GOOGLE_include_directive : require
// One step down or up the pyramid of bloom. Every filter gives each texel that it reads the same total weight, so a
// source keeps its light wherever it lies on the grid.
#include "color.glsl"

// The values of bloom_stage.
const int GATHER = 0, REDUCE = 1, ENLARGE = 2;

layout(constant_id = 0) const int stage = 0;

layout(std140, set = 0, binding = 0) uniform Bloom {
    vec2 to_source; // From a position in this target to the same place in `source`.
    vec2 texel;     // Of `source`.
    float source_weight, level_weight;
} bloom;

layout(set = 1, binding = 0) uniform sampler2D source;
layout(set = 1, binding = 1) uniform sampler2D level;

layout(location = 0) out vec4 out_color;

vec3 tap(vec2 uv, float x, float y) { return textureLod(source, uv + vec2(x, y) * bloom.texel, 0.0).rgb; }

vec3 corners(vec2 uv, float reach) {
    return tap(uv, -reach, -reach) + tap(uv, reach, -reach) + tap(uv, -reach, reach) + tap(uv, reach, reach);
}

vec3 sides(vec2 uv, float reach) {
    return tap(uv, -reach, 0.0) + tap(uv, reach, 0.0) + tap(uv, 0.0, -reach) + tap(uv, 0.0, reach);
}

// The binomial filter 1 5 10 10 5 1 along each axis, a bilinear tap for each pair. It is nearly a Gaussian, so glow is
// round.
vec3 reduce(vec2 uv) {
    const float reach = 1.5 + 1.0 / 6.0, outer = 6.0 / 32.0, inner = 20.0 / 32.0;
    return tap(uv, 0.0, 0.0) * (inner * inner) + sides(uv, reach) * (inner * outer)
         + corners(uv, reach) * (outer * outer);
}

void main() {
    vec2 uv = gl_FragCoord.xy * bloom.to_source;
    vec3 color;
    if (stage == GATHER) {
        color = corners(uv, 1.0) * 0.25;
        // One bad pixel must not blank the whole picture.
        color = mix(vec3(0.0), min(color, HALF_MAX), greaterThan(color, vec3(0.0)));
    } else if (stage == REDUCE) {
        color = reduce(uv);
    } else {
        // A diamond of taps makes up for the squareness of the bilinear filter. Any wider, its middle would dip.
        color = sides(uv, 0.625) * (0.25 * bloom.source_weight);
        if (bloom.level_weight > 0.0) color += texelFetch(level, ivec2(gl_FragCoord.xy), 0).rgb * bloom.level_weight;
    }
    out_color = vec4(color, 1.0);
}
