#version 450
#extension GL_GOOGLE_include_directive : require
// Deep liquid in section: what is seen through it, the light that it scatters and gives off, and its surface.
#include "basin.glsl"
#include "frame.glsl"
#include "lamps.glsl"

layout(constant_id = 1) const bool is_clear = false; // What is behind it shows.
layout(constant_id = 2) const bool glows = false;

layout(set = 1, binding = 0) uniform sampler2D wave_map;
layout(set = 1, binding = 1) uniform sampler2D behind_map;
layout(set = 1, binding = 2) uniform sampler2D noise_map;

const float THICKNESS = 0.8; // The liquid between the viewer and what is in it. src/side/basin/posed.h has the same.
const float BENDING = 0.25;  // The share of a small slope by which water turns a ray: 1 - 1 / 1.33.

// Three numbers from -0.5 to 0.5. `scale` and `drift` are whole repeats in NOISE_PERIOD metres, and seconds.
vec3 noise_at(vec2 at, vec2 scale, vec2 drift) {
    return textureLod(noise_map, (at * scale + side.noise_phase * drift) / NOISE_PERIOD, 0.0).rgb - 0.5;
}

#include "basin_glow.glsl"

// The surface's height above its level, its slope, its curvature, and how restless it is around there, from 0 to 1.
vec4 wave_at(float x) {
    return textureLod(wave_map, vec2(min(x * basin.to_wave.x + basin.to_wave.y, basin.to_wave.z), basin.to_wave.w), 0.0);
}

// All the light that reaches a place, before the liquid has dimmed it.
struct Light {
    vec3 sum;
    vec3 glint;  // The part that the surface there would mirror to the viewer.
    float path;  // The mean way that it has come through the liquid.
    float slant; // The mean run of the rays that came through the surface, for each metre that they fall.
    float from_above; // Their share. Only they are gathered into shafts.
};

Light gather_light(vec3 place, float under, vec2 normal, bool is_near_surface) {
    const float tiny = 1e-6, glint_width = 0.012;
    vec3 sum = lamps.only_adds != 0 ? vec3(0.0) : side.night, glint = vec3(0.0);
    float weight = max3(sum) + tiny, path = weight * under, slant = weight * 0.3, above = weight;
    for (int i = 0; i < lamps.count; i++) {
        vec3 to_lamp = lamps.list[i].position - place;
        float window = lamp_window(i, to_lamp);
        if (window > 0.0) {
            float away = length(to_lamp.xy), share = lamp_share(i, window, to_lamp);
            vec3 light = lamps.list[i].intensity * share;
            float strength = max3(light);
            sum += light;
            weight += strength;
            path += strength * min(under, away); // A lamp in the liquid is nearer than the surface.
            float entering = strength * clamp(4.0 * (lamps.list[i].position.y - place.y - under), 0.0, 1.0);
            above += entering;
            slant += entering * to_lamp.x / (abs(to_lamp.y) + 0.3);
            if (is_near_surface) {
                // A facet glints when it faces halfway between the lamp and straight up.
                vec2 halfway = to_lamp.xy + vec2(0.0, 1.0);
                float off = halfway.x * normal.y - halfway.y * normal.x;
                glint += light * (max(to_lamp.y, 0.0) * glint_width / (glint_width + 0.25 * off * off));
            }
        }
    }
    return Light(sum, glint, path / weight, slant / above, above / weight);
}

// A crest is a lens that gathers light into a shaft, and ripples finer than the columns add thinner ones. It is what
// the light is multiplied by.
float shafts_at(vec3 place, float under, float slant) {
    const float calm_ripples = 0.25, contrast = 1.1;
    float entry = place.x + slant * under;
    vec4 wave = wave_at(entry);
    vec2 at = vec2(entry + side.noise_x, under);
    float ripples = noise_at(at, vec2(76.0, 1.0), vec2(5.0, 9.0)).r + noise_at(at, vec2(37.0, 1.0), vec2(-6.0, 7.0)).g;
    float gathered = ripples * (calm_ripples + wave.w) * contrast - wave.z * BENDING;
    gathered *= under / (0.15 + under * (0.6 + 0.6 * under));
    float bounded = gathered * inversesqrt(1.0 + 2.0 * gathered * gathered);
    return 1.0 + bounded * (0.7 + bounded); // Light gathers into narrow shafts, and is taken from wide gaps.
}

// What the frame held, from a place that the waves move, and that is always within the liquid.
vec3 refracted(vec3 place, float under, vec4 wave) {
    const float wobble = 0.11;
    float pixel = basin.to_place.x;
    vec3 ripples = noise_at(vec2(place.x + side.noise_x, under), vec2(14.0, 44.0), vec2(3.0, -22.0));
    float slope = wave.y * inversesqrt(1.0 + 4.0 * wave.y * wave.y); // Unbounded, it would tear things in two.
    vec2 shift = vec2(slope * BENDING * under / (0.3 + under * (1.0 + under)), 0.0) + ripples.xy * (wobble * wave.w);
    vec2 at = clamp(gl_FragCoord.xy + shift * (basin.refraction / pixel), basin.inside.xy, basin.inside.zw);
    float surface = basin.box.w + wave_at(at.x * pixel + basin.to_place.z).x;
    at.y = min(max(at.y, (basin.to_place.w - surface) / pixel + 1.5), basin.inside.w);
    at = mix(gl_FragCoord.xy, at, clamp(under / pixel - 1.5, 0.0, 1.0));
    return textureLod(behind_map, at * basin.texel, 0.0).rgb;
}

// The surface is a bright line, with a paler band below where it mirrors the light back down.
vec3 surface_light(Light light, float from_surface) {
    const float line_width = 0.012, band_width = 0.05, of_line = 0.3, of_glint = 2.0, of_band = 0.14;
    float pixel = basin.to_place.x, width = max(line_width, pixel);
    // It tapers away over two widths. One thinner than a pixel is drawn wider and fainter, or it would twinkle.
    float line = clamp(2.0 - from_surface / width, 0.0, 1.3) * sqrt(line_width / width);
    float band = exp2(-max(from_surface, 0.0) / band_width);
    vec3 tint = mix(basin.color / max(max3(basin.color), 1e-6), vec3(1.0), 0.25);
    vec3 lit = light.sum * tint * (line * of_line + band * of_band) + light.glint * (line * of_glint + band * of_band);
    return lit * (1.0 - basin.crust) + (lamps.only_adds != 0 ? vec3(0.0) : basin.glow * (mix(3.0, 1.0, basin.crust) * line + 0.5 * band));
}

vec3 liquid_at(vec3 place, vec4 wave, float under, float from_surface) {
    const float surface_reach = 0.5, least_scattered = 0.15;
    bool is_near_surface = under < surface_reach;
    Light light = gather_light(place, under, normalize(vec2(-wave.y, 1.0)), is_near_surface);
    vec3 clear = exp2(-basin.extinction * THICKNESS), arriving = exp2(-basin.extinction * light.path);
    float shafts = is_clear ? mix(1.0, shafts_at(place, under, light.slant), light.from_above) : 1.0;

    // The deeper it is, the more of what is seen is the liquid's own colour, and the less light there is to show it.
    float murk = 1.0 - max3(clear * exp2(-basin.extinction * under));
    vec3 own = basin.color * light.sum * (shafts * shafts * murk * mix(least_scattered, 1.0, max3(arriving)));
    if (is_near_surface) own += surface_light(light, from_surface);
    if (lamps.only_adds != 0) return to_frame(own);
    if (glows) own += glow_at(vec2(place.x + side.noise_x, under), under) * (1.0 - max3(clear));
    if (!is_clear) return to_frame(own);

    // The frame is exposed already, and an 8-bit one is tone-mapped too.
    vec3 behind = refracted(place, under, wave), through = clear * arriving * shafts;
    if (is_low_range) return encode_srgb(decode_srgb(behind) * through + tonemap(own * side.exposure, side.tonemap));
    return min(behind * through + own * side.exposure, HALF_MAX);
}

void main() {
    vec3 place = vec3(gl_FragCoord.xy * basin.to_place.xy + basin.to_place.zw, basin.z);
    vec4 wave = wave_at(place.x);
    float under = basin.box.w + wave.x - place.y, from_surface = under * inversesqrt(1.0 + wave.y * wave.y);
    vec4 covers = clamp(vec4(place.xy - basin.box.xy, basin.box.z - place.x, from_surface) / basin.to_place.x + 0.5, 0.0, 1.0);
    float cover = max(covers.x + covers.z - 1.0, 0.0) * max(covers.y + covers.w - 1.0, 0.0);
    out_color = vec4(0.0);
    if (cover > 0.0)
        out_color = vec4(liquid_at(place, wave, max(under, 0.0), from_surface), lamps.only_adds != 0 ? 0.0 : 1.0) * cover;
}
