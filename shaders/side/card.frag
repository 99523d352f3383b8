#version 450
#extension GL_GOOGLE_include_directive : require
// An element of a side view, upright or flat: its paint, the lamps' light on it, and what water does to both.
#include "frame.glsl"
#include "lamps.glsl"
#include "vector.glsl"

layout(constant_id = 1) const bool has_texture = false;
layout(constant_id = 2) const bool has_normal_map = false;
layout(constant_id = 3) const bool has_emissive_map = false;
layout(constant_id = 4) const bool has_gradient = false;
layout(constant_id = 5) const bool has_cell = false; // Its textures are read within one cell of an atlas.
layout(constant_id = 6) const bool is_lit = false;
layout(constant_id = 7) const bool is_glossy = false;
layout(constant_id = 8) const bool is_flat = false;
layout(constant_id = 9) const bool is_blended = false;
layout(constant_id = 10) const bool hides_rain = false;      // It writes depth, so it must leave out its holes.
layout(constant_id = 11) const bool is_only_emission = false; // Water shows its emissive map and nothing else of it.
layout(constant_id = 12) const bool fades = false;
layout(constant_id = 13) const int texel_kind = 0;
layout(constant_id = 14) const bool is_blocker = false;

layout(set = 1, binding = 0) uniform sampler2D color_map;
layout(set = 1, binding = 1) uniform sampler2D normal_map;
layout(set = 1, binding = 2) uniform sampler2D emissive_map;
layout(set = 1, binding = 3) uniform sampler2D noise_map;

layout(location = 0) in vec4 v_place; // w is the share of the pixel that is covered.
layout(location = 1) in vec4 v_uvs;   // The textures', then the way along the gradient.
layout(location = 2) in float v_fade; // In stops.
layout(location = 3) flat in vec4 v_color;
layout(location = 4) flat in vec4 v_second_color;
layout(location = 5) flat in vec4 v_surface; // Darkening, gloss, emission, and 1 for a radial gradient.
layout(location = 6) flat in vec4 v_axes;    // The directions of the normal map's right and up.
layout(location = 7) flat in vec4 v_cell;

// The ground is seen at a slant. Sharpening it costs less than more taps would, and panning moves it only sideways.
const float FLAT_BIAS = -1.25;
// The tangent of the angle at which a film's highlight has fallen to a quarter, squared, and its peak over a white
// surface's brightness. A film on a wall follows the wall's own roughness.
const float SHEEN_WIDTH = 0.18, SHEEN_PEAK = 0.12;

// The normal's lean along the surface's two axes.
vec2 read_tilt(vec2 uv, float bias) {
    vec2 tilt = vec2(0.0);
    if (has_normal_map) {
        tilt = texture(normal_map, uv, bias).xy * 2.0 - 1.0;
        tilt = v_axes.xy * tilt.x + v_axes.zw * tilt.y;
    }
    return tilt;
}

// To the surface's own axes, in which z is its normal.
vec3 on_surface(vec3 v) { return is_flat ? vec3(v.x, -v.z, v.y) : v; }

// The ground takes light by the cosine. A card stands for something round, which any lamp beside or before it lights,
// and one behind it leaves a silhouette.
float facing(vec3 to_lamp, vec2 tilt) {
    const float least_from_behind = 0.08, turn_to_dark = 2.5;
    float level = is_flat ? to_lamp.z : clamp(1.0 + turn_to_dark * to_lamp.z, least_from_behind, 1.0);
    return has_normal_map ? level * max(1.0 + 1.5 * dot(tilt, to_lamp.xy), 0.0) : max(level, 0.0);
}

float highlight(vec3 halfway, vec2 tilt) {
    vec2 lean = halfway.xy - tilt * halfway.z;
    float width = SHEEN_WIDTH * halfway.z * halfway.z, lobe = width / (width + dot(lean, lean) + 1e-9);
    return halfway.z > 0.0 ? lobe * lobe : 0.0;
}

// Water runs down a wall in soft streaks, which creep. From -1 to 1.
float damp_trails() {
    const vec2 per_metre = vec2(72.0, 4.0) / NOISE_PERIOD;
    vec2 at = vec2(v_place.x + side.noise_x, v_place.y) * per_metre + vec2(0.0, side.noise_phase / NOISE_PERIOD);
    return textureLod(noise_map, at, 0.0).r * 2.0 - 1.0;
}

vec3 lamplight(vec3 albedo, vec2 tilt) {
    vec3 diffuse = vec3(0.0), sheen = vec3(0.0), to_eye = vec3(0.0);
    lights_a_blocker = is_blocker;
    if (is_glossy) to_eye = on_surface(unit(side.eye - v_place.xyz));
    for (int i = 0; i < lamps.count; i++) {
        vec3 to_lamp = lamps.list[i].position - v_place.xyz;
        float window = lamp_window(i, to_lamp);
        if (window > 0.0) {
            float share = lamp_share(i, window, to_lamp);
            to_lamp = on_surface(to_lamp);
            share *= facing(to_lamp, tilt);
            diffuse += lamps.list[i].intensity * share;
            if (is_glossy) sheen += lamps.list[i].intensity * (share * highlight(to_lamp + to_eye, tilt));
        }
    }
    vec3 light = albedo * diffuse;
    if (is_glossy) {
        float gloss = v_surface.y;
        light += sheen * (gloss * SHEEN_PEAK);
        const float too_dim_to_show = 0.004, trail_contrast = 0.3;
        if (!is_flat && max3(light) > too_dim_to_show) light *= 1.0 + trail_contrast * gloss * damp_trails();
    }
    return light;
}

void main() {
    vec2 uv = has_cell ? clamp(v_uvs.xy, v_cell.xy, v_cell.zw) : v_uvs.xy;
    float bias = is_flat ? FLAT_BIAS : 0.0;
    vec4 color = v_color;
    if (has_gradient)
        color = mix(color, v_second_color, clamp(v_surface.w > 0.0 ? length(v_uvs.zw) : v_uvs.z, 0.0, 1.0));
    if (has_texture) color *= straighten(texture(color_map, uv, bias), texel_kind);
    vec2 tilt = read_tilt(uv, bias);

    vec3 light = vec3(0.0);
    if (has_emissive_map)
        light = texture(emissive_map, uv, bias).rgb * v_surface.z;
    else if (!is_lit)
        light = color.rgb * v_surface.z;
    vec3 albedo = color.rgb * v_surface.x;
    if (is_lit) light += albedo * side.night;
    if (lamps.only_adds != 0) light = vec3(0.0);
    if (is_lit && lamps.count > 0) light += lamplight(albedo, tilt);
    if (fades) {
        bool covers = !is_only_emission && lamps.only_adds == 0;
        light = mix(covers ? side.sky : vec3(0.0), light, exp2(min(v_fade, 0.0)));
    }

    out_color = vec4(to_frame(light), 1.0);
    if (is_blended) {
        float alpha = color.a * v_place.w;
        if (hides_rain && alpha < 1.0 / 255.0) discard;
        out_color *= alpha;
        if (is_only_emission || lamps.only_adds != 0) out_color.a = 0.0;
    }
}
