#version 450
#extension GL_GOOGLE_include_directive : require
// Averages each texel of the visibility buffer with those of its eight neighbours that lie on the same surface.
#include "grid.glsl"
#include "visibility.glsl"

layout(constant_id = 0) const bool is_wide = false; // The neighbours are two texels away.

struct Middle {
    vec3 normal;
    float key, inverse_tolerance;
    vec4 room; // To the left, top, right and bottom edges, in texels.
};

// Its values times its weight, and the weight. The offset must be a literal, which lets the software rasteriser read
// whole quads. What is fetched from beyond an edge means nothing, and is left out.
vec4 neighbour(Middle middle, ivec2 offset) {
    const float least_cosine = 0.5, full_cosine = 0.8; // Between normals.
    ivec2 other = ivec2(gl_FragCoord.xy) + offset;
    vec4 value = texelFetch(source, other, 0);
    vec3 normal;
    if (grid.stride == 1) normal = texelFetch(normals, other, 0).xyz;
    else normal = texelFetch(normals, other * grid.stride, 0).xyz;
    float cosine = dot(middle.normal, normal * 2.0 - 1.0);
    float weight = clamp(3.0 - abs(key_of(value) - middle.key) * middle.inverse_tolerance, 0.0, 1.0)
                 * clamp((cosine - least_cosine) * (1.0 / (full_cosine - least_cosine)), 1e-3, 1.0);
    bool is_inside = all(greaterThan(middle.room, vec4(-offset, offset)));
    return is_inside ? vec4(value.rga, 1.0) * weight : vec4(0.0);
}

vec4 row(Middle middle, int y, int spacing) {
    return neighbour(middle, ivec2(-spacing, y)) + neighbour(middle, ivec2(0, y)) + neighbour(middle, ivec2(spacing, y));
}

vec4 square(Middle middle, int spacing) {
    middle.inverse_tolerance /= float(spacing);
    return row(middle, -spacing, spacing) + row(middle, 0, spacing) + row(middle, spacing, spacing);
}

void main() {
    ivec2 texel = own_texel();
    float depth = depth_at(texel);
    vec4 own = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    out_color = own;
    if (depth == 0.0) return;

    vec3 normal = normal_at(texel);
    Place place = place_of(vec2(0.0), depth, dot(normal, towards_eye(position_at(texel, depth))));
    vec4 room = vec4(gl_FragCoord.xy, vec2(textureSize(source, 0)) - gl_FragCoord.xy), sum;
    Middle middle = Middle(normal, key_of(own), 1.0 / place.tolerance, room);
    if (is_wide) sum = square(middle, 2);
    else sum = square(middle, 1);
    out_color = visibility_texel(sum.x / sum.w, sum.y / sum.w, sum.z / sum.w, depth);
}
