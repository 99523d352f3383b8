#version 450
#extension GL_GOOGLE_include_directive : require
// Lays the halos over the frame. At an edge, a pixel takes them from the texels that see its own surface.
#include "color.glsl"
#include "nearness.glsl"

layout(std140, set = 0, binding = 0) uniform Veil {
    vec2 texel;    // One over the source's width and height.
    float to_texel; // From the frame's pixels.
} veil;

layout(set = 1, binding = 0) uniform sampler2D source;
layout(set = 1, binding = 1) uniform sampler2D depths;

layout(location = 0) out vec4 out_color;

vec3 across_edge(vec2 place, float own) {
    vec2 corner = floor(place - 0.5), within = place - 0.5 - corner;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 step = vec2(i & 1, i >> 1), share = mix(1.0 - within, within, step) + 0.01;
        vec4 other = texelFetch(source, clamp(ivec2(corner + step), ivec2(0), textureSize(source, 0) - 1), 0);
        sum += vec4(other.rgb, 1.0) * (share.x * share.y * likeness(other.a, own));
    }
    return sum.rgb / sum.a;
}

// Where the frame is uncovered, light covers the background as much as it is bright, as bloom does.
void main() {
    const float tolerance = 0.1;
    float own = nearness_of(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r);
    vec2 place = gl_FragCoord.xy * veil.to_texel;
    vec4 light = textureLod(source, place * veil.texel, 0.0);
    if (abs(light.a - own) > tolerance * own) light.rgb = across_edge(place, own);
    out_color = vec4(light.rgb, min(max3(light.rgb), 1.0));
}
