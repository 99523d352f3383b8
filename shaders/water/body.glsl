// The water under the surface: the light on it, what it lets through and what it scatters back.
#include "lit_frame.glsl"
#include "vector.glsl"

#include "brdf.glsl"
#include "fog.glsl"
#include "clusters.glsl"
#include "shadows.glsl"

#include "block.glsl"

// These have the numbers that they have in shade.glsl.
layout(constant_id = 18) const bool has_environment = false;
layout(constant_id = 19) const bool has_lights = false;
layout(constant_id = 30) const bool has_clusters = false;

layout(set = 1, binding = 1) uniform sampler2D frame_colors;
layout(set = 1, binding = 2) uniform usampler2D frame_depths;

const vec3 UP = vec3(0.0, 1.0, 0.0);

float level() { return water.to_world[3].y; }

// The radiance, premultiplied, that a texel of a frame stands for.
vec4 from_frame(vec4 texel) {
    if (is_low_range) texel.rgb = straighten(texel, TEXELS_ENCODED).rgb * texel.a;
    return vec4(texel.rgb / view.exposure, texel.a);
}

// These two take pixels that lie within `water.copied`.
float depth_behind(vec2 pixel) { return uintBitsToFloat(texelFetch(frame_depths, ivec2(pixel), 0).r); }
vec3 light_behind(vec2 pixel) { return from_frame(textureLod(frame_colors, pixel * view.pixel, 0.0)).rgb; }

// What a white surface that faces up shows of the surroundings' light.
vec3 sky_light() {
    vec3 light = view.ambient_above;
    if (has_environment) light += environment_at(UP, view.environment_levels) * view.environment_scale;
    return light;
}

// The same with the light of suns too, for water that is too far off to know its shadows.
vec3 daylight() {
    vec3 light = sky_light();
    for (int i = 0; i < view.light_count; i++)
        light += lights.list[i].intensity * (lights.list[i].is_directional * max(lights.list[i].backwards.y, 0.0) / PI);
    return light;
}

// Beer-Lambert's law. What the water takes from `light` over `way` metres, it replaces with its own colour.
vec3 through_water(vec3 light, float way, vec3 own) { return mix(own, light, exp(-water.extinction * way)); }

// Its own colour for an eye that is in it, where daylight has faded with depth.
vec3 murk() { return water.color * daylight() * exp(-water.extinction * (0.5 * max(level(), 0.0))); }
