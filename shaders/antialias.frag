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

// Walks between the edge's two rows until their mean brightness changes. Gives the distance and that change. The
// first step is to a neighbour, whose `change` is known without a tap.
vec2 follow_edge(vec2 start, vec2 direction, float mean, float tolerance, float change) {
    float reach = 1.0, stride = 2.0;
    for (int i = 1; i < SEARCH_STEPS && abs(change) < tolerance; i++) {
        reach += stride;
        change = brightness(textureLod(picture, start + direction * reach, 0.0)) - mean;
        stride *= 2.0;
    }
    return vec2(reach - 0.25 * stride, change); // The end lies somewhere within the last stride.
}

// The offset must be a literal, which lets the software rasteriser read whole rows.
vec4 neighbour(int x, int y) { return texelFetch(picture, ivec2(gl_FragCoord.xy) + ivec2(x, y), 0); }

// The brightness of the 3 by 3 pixels. `sides` holds that to the left and right, and above and below.
mat3 surroundings(float middle, vec4 sides) {
    return mat3(brightness(neighbour(-1, -1)), sides.z, brightness(neighbour(1, -1)), sides.x, middle, sides.y,
                brightness(neighbour(-1, 1)), sides.w, brightness(neighbour(1, 1)));
}

// Whether brightness bends more from row to row than from column to column. The corners settle it at a step, where
// the sides alone are tied.
bool runs_level(mat3 rows) {
    const vec3 bend = vec3(1.0, -2.0, 1.0), weights = vec3(1.0, 2.0, 1.0);
    return dot(abs(rows * bend), weights) >= dot(abs(bend * rows), weights);
}

// The share of each of the four sides in the smoothed pixel. Only the one across the edge has any.
vec4 shares_of_sides(float middle, vec4 sides, float contrast) {
    mat3 rows = surroundings(middle, sides), columns = transpose(rows);
    bool is_level = runs_level(rows);
    vec3 before = is_level ? rows[0] : columns[0], own = is_level ? rows[1] : columns[1],
         after = is_level ? rows[2] : columns[2];
    bool is_forward = abs(after.y - middle) > abs(before.y - middle);
    vec3 other = is_forward ? after : before, means = 0.5 * (own + other);

    vec2 along = is_level ? vec2(extent.pixel.x, 0.0) : vec2(0.0, extent.pixel.y);
    vec2 between = gl_FragCoord.xy * extent.pixel + (extent.pixel - along) * (is_forward ? 0.5 : -0.5);
    float tolerance = 0.25 * abs(other.y - middle);
    vec2 back = follow_edge(between, -along, means.y, tolerance, means.x - means.y);
    vec2 ahead = follow_edge(between, along, means.y, tolerance, means.z - means.y);

    // The true edge cuts this pixel only if the other side takes over at the nearer end.
    vec2 nearer = back.x < ahead.x ? back : ahead;
    bool is_cut = abs(nearer.y) >= tolerance && (nearer.y > 0.0) == (other.y > middle);
    float share = is_cut ? 0.5 - nearer.x / (back.x + ahead.x) : 0.0;
    // A pixel that is unlike more than one neighbour is a speck, or on a diagonal whose ends are too near to measure.
    float unlike_neighbours = abs(dot(sides, vec4(1.0)) - 4.0 * middle) / contrast;
    share = max(share, SPECK_BLEND * clamp(unlike_neighbours - 1.0, 0.0, 1.0));
    vec2 pair = is_forward ? vec2(0.0, share) : vec2(share, 0.0);
    return is_level ? vec4(0.0, 0.0, pair) : vec4(pair, 0.0, 0.0);
}

void main() {
    vec4 color = neighbour(0, 0);
    mat4 around = mat4(neighbour(-1, 0), neighbour(1, 0), neighbour(0, -1), neighbour(0, 1));
    float middle = brightness(color);
    vec4 sides = vec4(brightness(around[0]), brightness(around[1]), brightness(around[2]), brightness(around[3]));
    float highest = max(max3(sides.xyz), max(sides.w, middle));
    float contrast = highest - min(min3(sides.xyz), min(sides.w, middle));
    if (contrast > max(LEAST_CONTRAST, LEAST_RELATIVE_CONTRAST * highest)) {
        // The outermost pixels are left alone, since what they fetched from beyond the picture means nothing.
        vec2 inset = min(gl_FragCoord.xy, extent.size - gl_FragCoord.xy);
        if (min(inset.x, inset.y) > 1.0) {
            vec4 shares = shares_of_sides(middle, sides, contrast);
            color = color * (1.0 - dot(shares, vec4(1.0))) + around * shares;
        }
    }
    out_color = color;
}
