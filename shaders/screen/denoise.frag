#version 450
#extension GL_GOOGLE_include_directive : require
// Averages each texel of the visibility buffer with those of its eight neighbours that lie on the same surface.
#include "grid.glsl"
#include "visibility.glsl"

layout(constant_id = 0) const bool is_wide = false; // The neighbours are two texels away.

void main() {
    const float least_cosine = 0.5, full_cosine = 0.8; // Between normals.
    ivec2 own = ivec2(gl_FragCoord.xy), texel = own_texel(), last = textureSize(source, 0) - 1;
    vec4 middle = texelFetch(source, own, 0);
    float depth = depth_at(texel);
    out_color = middle;
    if (depth == 0.0) return;

    vec3 normal = normal_at(texel), sum = vec3(0.0);
    Place place = place_of(vec2(0.0), depth, dot(normal, way_to_eye(position_at(texel, depth))));
    float total = 0.0;
    int spacing = is_wide ? 2 : 1;
    for (int i = 0; i < 9; i++) {
        ivec2 other = clamp(own + (ivec2(i % 3, i / 3) - 1) * spacing, ivec2(0), last);
        vec4 value = texelFetch(source, other, 0);
        float cosine = dot(normal, texelFetch(normals, other * grid.stride, 0).xyz * 2.0 - 1.0);
        float weight = clamp(3.0 - abs(key_of(value) - key_of(middle)) / (place.tolerance * float(spacing)), 0.0, 1.0)
                     * clamp((cosine - least_cosine) / (full_cosine - least_cosine), 1e-3, 1.0);
        sum += value.rga * weight;
        total += weight;
    }
    out_color = visibility_texel(sum.x / total, sum.y / total, sum.z / total, depth);
}
