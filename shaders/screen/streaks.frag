#version 450
#extension GL_GOOGLE_include_directive : require
// One step of the blur of reflections. The second source is what spread.frag gave.
#include "mirror.glsl"

void main() {
    const float least_spacing = 0.15; // In texels.
    const float least_cosine = 0.8;   // Between the streaks of one surface.
    vec4 shape = texelFetch(second_source, ivec2(gl_FragCoord.xy), 0);
    vec2 spacing = (shape.xy * mirror.along + vec2(-shape.y, shape.x) * (shape.w * mirror.across)) * shape.z;
    out_color = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    if (dot(spacing, spacing) < least_spacing * least_spacing) return;

    vec2 size = vec2(textureSize(source, 0)), texel = 1.0 / size;
    vec4 sum = out_color;
    float total = 1.0;
    for (int i = 0; i < 6; i++) {
        int ring = i / 2 + 1;
        vec2 at = clamp(gl_FragCoord.xy + spacing * float((i & 1) == 0 ? ring : -ring), vec2(0.5), size - 0.5);
        float weight = dot(texelFetch(second_source, ivec2(at), 0).xy, shape.xy) > least_cosine ? mirror.weights[ring] : 0.0;
        sum += textureLod(source, at * texel, 0.0) * weight;
        total += weight;
    }
    out_color = sum / total;
}
