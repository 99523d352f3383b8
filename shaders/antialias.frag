#version 450
#extension GL_GOOGLE_include_directive : require
// Edge smoothing after the idea of FXAA (Lottes, 2009): find an edge by contrast, follow it both ways to where it
// steps to the next row, and blend across it by how near that step is.
#include "color.glsl"

layout(constant_id = 0) const bool is_linear = false;

layout(std140, set = 0, binding = 0) uniform Extent {
    vec2 size;
    vec2 pixel; // 1 / size.
} extent;

layout(set = 1, binding = 0) uniform sampler2D picture;

layout(location = 0) out vec4 out_color;

// Contrast below the first, or below the second times the brightest neighbour, is left alone.
const float LEAST_CONTRAST = 0.05, LEAST_RELATIVE_CONTRAST = 0.125;
// Steps along an edge double in length, so these reach 15 pixels each way.
const int SEARCH_STEPS = 4;
// How far a speck is blended. More would blur textures.
const float SPECK_BLEND = 0.25;

// Transparency counts as some brightness, so that a black shape on nothing has an edge too.
float brightness(vec4 color) {
    float value = luminance(color.rgb);
    if (is_linear) value = sqrt(clamp(value, 0.0, 1.0));
    return value + 0.25 * (1.0 - color.a);
}

// Walks between the edge's two rows until their mean brightness changes. Gives the distance and that change.
vec2 follow_edge(vec2 start, vec2 direction, float mean, float tolerance) {
    float reach = 0.0, stride = 1.0, change = 0.0;
    for (int i = 0; i < SEARCH_STEPS && abs(change) < tolerance; i++) {
        reach += stride;
        change = brightness(textureLod(picture, start + direction * reach, 0.0)) - mean;
        stride *= 2.0;
    }
    return vec2(reach - 0.25 * stride, change); // The end lies somewhere within the last stride.
}

// Whether brightness bends more from row to row than from column to column. The corners settle it at a step, where
// the sides alone are tied. `sides` holds the brightness to the left and right, and above and below.
bool runs_level(float middle, vec4 sides) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 above = vec3(brightness(texelFetch(picture, pixel + ivec2(-1, -1), 0)), sides.z,
                      brightness(texelFetch(picture, pixel + ivec2(1, -1), 0)));
    vec3 below = vec3(brightness(texelFetch(picture, pixel + ivec2(-1, 1), 0)), sides.w,
                      brightness(texelFetch(picture, pixel + ivec2(1, 1), 0)));
    mat3 rows = mat3(above, vec3(sides.x, middle, sides.y), below);
    const vec3 bend = vec3(1.0, -2.0, 1.0), weights = vec3(1.0, 2.0, 1.0);
    return dot(abs(rows * bend), weights) >= dot(abs(bend * rows), weights);
}

vec4 smooth_edge(float middle, vec4 sides, float contrast) {
    bool is_level = runs_level(middle, sides);
    vec2 pair = is_level ? sides.zw : sides.xy;
    bool is_forward = abs(pair.y - middle) > abs(pair.x - middle);
    float other = is_forward ? pair.y : pair.x;

    vec2 along = is_level ? vec2(extent.pixel.x, 0.0) : vec2(0.0, extent.pixel.y);
    vec2 across = (extent.pixel - along) * (is_forward ? 1.0 : -1.0);
    vec2 uv = gl_FragCoord.xy * extent.pixel;
    float mean = 0.5 * (middle + other), tolerance = 0.25 * abs(other - middle);
    vec2 back = follow_edge(uv + 0.5 * across, -along, mean, tolerance);
    vec2 ahead = follow_edge(uv + 0.5 * across, along, mean, tolerance);

    // The true edge cuts this pixel only if the other side takes over at the nearer end.
    vec2 nearer = back.x < ahead.x ? back : ahead;
    bool is_cut = abs(nearer.y) >= tolerance && (nearer.y > 0.0) == (other > middle);
    float share = is_cut ? 0.5 - nearer.x / (back.x + ahead.x) : 0.0;
    // A pixel that is unlike more than one neighbour is a speck, or on a diagonal whose ends are too near to measure.
    float unlike_neighbours = abs(dot(sides, vec4(1.0)) - 4.0 * middle) / contrast;
    share = max(share, SPECK_BLEND * clamp(unlike_neighbours - 1.0, 0.0, 1.0));
    return textureLod(picture, uv + across * share, 0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = texelFetch(picture, pixel, 0);
    float middle = brightness(color);
    vec4 sides = vec4(brightness(texelFetch(picture, pixel + ivec2(-1, 0), 0)),
                      brightness(texelFetch(picture, pixel + ivec2(1, 0), 0)),
                      brightness(texelFetch(picture, pixel + ivec2(0, -1), 0)),
                      brightness(texelFetch(picture, pixel + ivec2(0, 1), 0)));
    float highest = max(max3(sides.xyz), max(sides.w, middle));
    float contrast = highest - min(min3(sides.xyz), min(sides.w, middle));
    if (contrast > max(LEAST_CONTRAST, LEAST_RELATIVE_CONTRAST * highest)) {
        // The outermost pixels are left alone, since what they fetched from beyond the picture means nothing.
        vec2 inset = min(gl_FragCoord.xy, extent.size - gl_FragCoord.xy);
        if (min(inset.x, inset.y) > 1.0) color = smooth_edge(middle, sides, contrast);
    }
    out_color = color;
}
