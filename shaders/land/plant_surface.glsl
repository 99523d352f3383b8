// The Surface at one pixel of a plant. Include it after surface.glsl.
#include "plant.glsl"

// For a tree, the place from the crown's centre. For cover, the ground's normal times its share, and then the share of
// the plant's height.
layout(location = 6) in vec4 v_bulk;
layout(location = 7) in float v_paleness;
layout(location = 8) flat in vec4 v_own;  // The thresholds between which it has a pixel, its tint and its scale.
layout(location = 9) in vec4 v_views[3];  // A card's, as seen_in() gives them.
layout(location = 12) flat in vec4 v_blend; // The thresholds between those, and the turn of its yaw.
layout(location = 13) flat in vec3 v_facing;
layout(location = 14) in vec3 v_depths; // Of each view's own plane, in front of the card.

struct Foliage {
    Surface surface;
    float leaf;  // 0 for wood.
    bool shows;
};

// Steps by the plastic number's inverse and its square spread any range of thresholds evenly over the picture.
const vec2 PLASTIC = vec2(0.75487767, 0.56984029);
float dither(vec2 steps) { return fract(dot(gl_FragCoord.xy + plant.pixel_offset, steps)); }

// Each pixel takes one view, so that a blend costs no more taps. `depth` is towards the looker, in the plant's units.
Surface read_card(out float depth) {
    float pick = dither(PLASTIC.yx); // It must not follow the change-over's threshold.
    vec4 seen = pick < v_blend.x ? v_views[0] : (pick < v_blend.y ? v_views[1] : v_views[2]);
    vec2 uv = (clamp(seen.xy, 0.0, 1.0) + seen.zw) * card.cell, step_down = dFdy(v_views[0].xy) * card.texels;
    float level = min(0.5 * log2(max(dot(step_down, step_down), 1e-9)) + view.mip_bias, card.last_level);
    vec4 albedo = textureLod(base_color_map, uv, level);
    if (has_holes) {
        if (albedo.a < material.alpha_cutoff) discard; // Most of a card is empty.
    }
    vec4 relief = textureLod(normal_map, uv, level) * 2.0 - 1.0;

    depth = relief.w * card.radius + (pick < v_blend.x ? v_depths.x : (pick < v_blend.y ? v_depths.y : v_depths.z));
    vec3 normal = yawed(relief.xyz, v_blend.zw);
    Surface surface = plain_surface(v_position + v_facing * (depth * v_own.w), unit(normal));
    surface.base_color = albedo.rgb;
    surface.alpha = albedo.a;
    return surface;
}

// Gives how much of a leaf the pixel is. The trunk's top is lost among the leaves, and is lit as they are.
float round_crown(inout Surface surface, vec3 from_center) {
    const float core = 0.25;
    vec3 in_hull = from_center * plant.crown_scale;
    float leaf = plant.foliage * leafiness(length(from_center.xz));
    float lean = plant.roundness * max(leaf, plant.foliage * clamp(2.0 * in_hull.y, 0.0, 1.0));
    surface.normal = unit(mix(surface.normal, unit(in_hull * plant.crown_scale), lean));
    surface.base_color *= 1.0 - plant.inner_shade * (1.0 - smoothstep(core, 1.0, length(in_hull)));
    return leaf;
}

Foliage read_foliage() {
    const vec3 tint = vec3(1.3, 0.9, 0.5); // Brighter plants are yellower.
    const float gone_within = 1.2, whole_from = 2.0;
    float threshold = dither(PLASTIC), depth = 0.0, leaf = 1.0;
    bool shows = threshold >= v_own.x && threshold < v_own.y;
    Surface surface;
    if (is_card) {
        surface = read_card(depth);
    } else {
        surface = read_surface();
        if (is_unlit) orient(surface);
        surface.base_color = mix(surface.base_color, surface.base_color * plant.underside, v_paleness);
    }
    if (has_crown) {
        leaf = round_crown(surface, is_card ? v_bulk.xyz + v_facing * depth : v_bulk.xyz);
        if (!is_card) shows = shows && (leaf < 0.5 || length(v_position) > mix(gone_within, whole_from, threshold));
    } else {
        surface.normal = unit(surface.normal * (1.0 - length(v_bulk.xyz)) + v_bulk.xyz);
        float foot = 1.0 - clamp(v_bulk.w, 0.0, 1.0);
        surface.base_color *= 1.0 - plant.inner_shade * foot * foot;
    }
    surface.base_color = min(surface.base_color * (1.0 + tint * (v_own.z * plant.foliage)), 1.0);
    if (is_masked) shows = shows && surface.alpha >= material.alpha_cutoff;
    return Foliage(surface, leaf, shows);
}
