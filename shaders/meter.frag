#version 450
#extension GL_GOOGLE_include_directive : require
// The log luminance of a frame, for auto exposure. It is packed into 8-bit channels, which any device can read back.
#include "color.glsl"

layout(constant_id = 0) const bool is_low_range = false;

layout(std140, set = 0, binding = 0) uniform Meter {
    float texel;
} meter;

layout(set = 1, binding = 0) uniform sampler2D frame;

layout(location = 0) out vec4 out_color;

const float DARKEST = -16.0, BINS_IN_A_STOP = 8.0, LAST_BIN = 255.99; // As in src/frame/meter.c.

void main() {
    const int taps = 4; // Each way.
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps * taps; i++) {
        vec2 within = (vec2(i % taps, i / taps) + 0.5) / float(taps);
        vec4 color = textureLod(frame, (floor(gl_FragCoord.xy) + within) * meter.texel, 0.0);
        if (is_low_range) color.rgb = straighten(color, TEXELS_ENCODED).rgb * color.a;
        sum += color;
    }
    float stops = log2(max(luminance(sum.rgb) / max(sum.a, 1e-6), exp2(DARKEST)));
    float bins = clamp((stops - DARKEST) * BINS_IN_A_STOP, 0.0, LAST_BIN);
    out_color = vec4(floor(bins) / 255.0, fract(bins), 0.0, sum.a / float(taps * taps));
}
