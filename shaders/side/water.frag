#version 450
#extension GL_GOOGLE_include_directive : require
// All the water that shares a mirror, laid over the ground in one draw.
#include "frame.glsl"
#include "lamps.glsl"
#include "water.glsl"

layout(constant_id = 1) const bool has_rings = false;
layout(constant_id = 2) const bool has_chop = false;
layout(constant_id = 3) const int smear_levels = 0;

layout(set = 1, binding = 0) uniform sampler2D mirror_map;
layout(set = 1, binding = 1) uniform sampler2D surface_map;
layout(set = 1, binding = 2) uniform sampler2D ring_map;
layout(set = 1, binding = 3) uniform sampler2D noise_map;
layout(set = 1, binding = 4) uniform sampler2D mirror;
layout(set = 1, binding = 5) uniform sampler2D smear1;
layout(set = 1, binding = 6) uniform sampler2D smear2;
layout(set = 1, binding = 7) uniform sampler2D smear3;
layout(set = 1, binding = 8) uniform sampler2D smear4;
layout(set = 1, binding = 9) uniform sampler2D smear5;
layout(set = 1, binding = 10) uniform sampler2D smear6;
layout(set = 1, binding = 11) uniform sampler2D smear7;

// Schlick's approximation for water, which reflects 2% head on.
float fresnel(float sine_of_view) {
    float grazing = 1.0 - sine_of_view, squared = grazing * grazing;
    return 0.02 + 0.98 * squared * squared * grazing;
}

// Two layers of noise that drift against each other: a slope in x and y, and in z a change of brightness.
vec3 chop_at(vec2 ground) {
    const vec2 fine = vec2(128.0, 224.0) / NOISE_PERIOD, coarse = vec2(48.0, 104.0) / NOISE_PERIOD;
    float drift = side.noise_phase / NOISE_PERIOD;
    return textureLod(noise_map, ground * fine + vec2(13.0, 57.0) * drift, 0.0).rgb
           + textureLod(noise_map, ground * coarse - vec2(9.0, 37.0) * drift, 0.0).gbr - 1.0;
}

#define ADD_LEVEL(map, number)                                                                                         \
    if (number <= smear_levels) {                                                                                      \
        float weight = spread - abs(level - float(number));                                                            \
        if (weight > 0.0) light += vec4(textureLod(map, uv, 0.0).rgb, 1.0) * weight;                                   \
    }

// Each level is blurred twice as far as the one before. Mixing three gives a streak the bright core and the long tail
// of a real rough surface, where one alone would end bluntly.
vec3 mirrored_light(vec2 uv, float roughness) {
    if (smear_levels == 0) return textureLod(mirror, uv, 0.0).rgb;
    float level = min(log2(max(roughness * roughness * water.smear, 1.0)), float(smear_levels));
    float spread = clamp(0.5 * level, 1.0, 1.5);
    vec4 light = vec4(0.0);
    ADD_LEVEL(mirror, 0)
    ADD_LEVEL(smear1, 1)
    ADD_LEVEL(smear2, 2)
    ADD_LEVEL(smear3, 3)
    ADD_LEVEL(smear4, 4)
    ADD_LEVEL(smear5, 5)
    ADD_LEVEL(smear6, 6)
    ADD_LEVEL(smear7, 7)
    return light.rgb / light.a;
}

// A crest catches some of any light that falls near it, and enough of the night's to show in the dark.
vec3 crest_light(vec3 place) {
    const float of_night = 0.45, of_lamps = 0.45, least = 0.004;
    vec3 light = lamps.only_adds != 0 ? vec3(0.0) : side.night * of_night + least;
    for (int i = 0; i < lamps.count; i++) {
        vec3 to_lamp = lamps.list[i].position - place;
        float window = lamp_window(i, to_lamp);
        if (window > 0.0) light += lamps.list[i].intensity * (of_lamps * lamp_share(i, window, to_lamp));
    }
    return light;
}

vec4 water_at(ivec2 texel, vec4 strength) {
    vec4 surface = texelFetch(surface_map, texel, 0);
    const float largest_chop = 6.0;
    float per_cover = 1.0 / max(surface.a, 1.0 / 255.0), roughness = surface.x * per_cover, chop = surface.y * per_cover * largest_chop;
    float scale = max(water.scale.x + water.scale.y * gl_FragCoord.y, 0.02), inverse_scale = 1.0 / scale;
    vec3 place = vec3((gl_FragCoord.x - water.focus.x) * water.focus.y * inverse_scale, 0.0, water.far * (1.0 - inverse_scale));

    vec2 slope = vec2(0.0);
    vec3 light = vec3(0.0);
    float banding = 1.0;
    if (has_rings) {
        vec4 parts = texelFetch(ring_map, texel, 0);
        slope = parts.xy - parts.zw;
        float crest = max(slope.y, 0.0) + 0.4 * abs(slope.x);
        if (crest > 0.0) light = crest_light(place) * (crest * strength.a);
    }
    if (has_chop) {
        // On a smear, bending shows little. There the chop shows as facets that face the light more or less.
        const float slope_per_chop = 0.35, bands_per_roughness = 4.0;
        vec3 stir = chop_at(vec2(place.x + side.noise_x, place.z)) * chop;
        slope += stir.xy * (slope_per_chop * (1.0 + 3.0 * roughness));
        banding = clamp(1.0 + stir.z * roughness * bands_per_roughness, 0.0, 2.0);
    }
    if (lamps.only_adds != 0) return vec4(to_frame(light), 0.0);

    float tangent = water.rise * scale, reflected = fresnel(tangent * inversesqrt(1.0 + tangent * tangent));
    vec2 uv = (gl_FragCoord.xy + slope * vec2(0.6, 1.0) * water.bend) * water.to_mirror.xy + water.to_mirror.zw;
    vec3 share = min(strength.rgb * reflected, strength.a);
    // What the surface reflects does not reach the ground under it. The mirror is a frame, and so exposed already.
    return vec4(to_frame(light) + mirrored_light(uv, roughness) * share * banding, surface.z + (1.0 - surface.z) * max3(share));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) + ivec2(0, water.to_map_row);
    vec4 strength = texelFetch(mirror_map, texel, 0);
    out_color = vec4(0.0);
    if (strength.a > 0.0) out_color = water_at(texel, strength);
}
