#version 450
#extension GL_GOOGLE_include_directive : require
// Lit ground.
#include "shade.glsl"

#include "terrain_surface.glsl"

layout(constant_id = 53) const bool has_color_picture = false;

layout(set = 1, binding = 1) uniform sampler2D coarse_colors;
layout(set = 1, binding = 2) uniform sampler2DArray color_tiles;
layout(set = 1, binding = 11) uniform sampler2D grain_map;

// Mottling at two scales. In each, x and y are a slope, and z and w are lumps and specks.
struct Grain {
    vec4 broad, fine;
};

Grain read_grain(Land land) {
    const float broad_period = 61.0, fine_period = 3.7, side_bits = 8.0; // The periods are in metres.
    const float faded_level = 5.0;
    vec2 at = v_place.xy * ground.spacing, shift = vec2(0.2 * land.patches); // The shift hides the repeats.
    float level = land.footprint + log2(ground.spacing) + side_bits, fine_level = level - log2(fine_period);
    Grain grain = Grain(vec4(0.0), vec4(0.0));
    grain.broad = signed_texel(textureLod(grain_map, at / broad_period + shift, level - log2(broad_period)));
    // Seen from above it would stretch down a cliff, so there it is seen from the side, and flattened into strata.
    float steepness = 1.0 - smoothstep(0.6, 0.8, land.normal.y);
    if (steepness > 0.0) {
        const float strata_period = 170.0;
        vec2 uv = vec2(0.8 * at.x + 0.6 * at.y, 2.0 * v_place.z) / strata_period + shift;
        vec4 strata = signed_texel(textureLod(grain_map, uv, level - log2(broad_period)));
        grain.broad = mix(grain.broad, strata, steepness);
    }
    if (fine_level < faded_level)
        grain.fine = signed_texel(textureLod(grain_map, (at.yx + 0.4 * v_place.z) / fine_period, fine_level))
                     * min(faded_level - fine_level, 1.0);
    return Grain(grain.broad * terrain.variation, vec4(grain.fine.yx, grain.fine.zw) * terrain.variation);
}

// Tiles have no smaller levels, so the coarse picture takes over as their texels shrink below a pixel.
vec3 picture_color(Land land) {
    vec2 centred = v_place.xy + 0.5;
    vec3 color = texture(coarse_colors, centred / (ground.last + 1.0), view.mip_bias).rgb;
    float share = (1.0 - smoothstep(0.7, 1.0, v_place.w / terrain.color_reach))
                  * (1.0 - smoothstep(0.0, 2.0, land.footprint + log2(terrain.color_scale)));
    if (share > 0.0) {
        vec3 page = page_of(on_map(centred));
        vec2 uv = ((centred - page.xy) * terrain.color_scale + 1.0) * terrain.color_texel;
        if (page.z >= 0.0) color = mix(color, decode_srgb(textureLod(color_tiles, vec3(uv, page.z), 0.0).rgb), share);
    }
    return color;
}

// The colour, and the share that is bare. Every border is frayed by the grain, so that none follows a contour.
vec4 natural_color(Land land, Grain grain) {
    float patches = land.patches * terrain.variation, hollow = land.hollow * terrain.variation;
    float fray = grain.broad.z + 0.6 * grain.broad.w + 0.35 * grain.fine.z;
    float sine = length(land.normal.xz), relief = 65535.0 * ground.scale;
    float altitude = v_place.z + relief * (0.06 * patches + 0.03 * fray);

    float dry = smoothstep(-0.5, 1.0, patches + 0.55 * fray + 0.6 * grain.fine.w - 1.5 * hollow);
    vec3 color = mix(terrain.grass, terrain.dry_grass, dry * min(terrain.variation, 1.0));

    float steep = (sine - terrain.rock_sine + 0.1 * fray - 0.12 * hollow) / 0.035;
    float high = (altitude - terrain.rock_height) / (0.03 * relief + 0.01);
    float bare = smoothstep(-1.0, 1.0, max(steep, high));
    color = mix(color, terrain.rock * (1.0 + 0.5 * grain.broad.w + 0.3 * patches - 0.5 * hollow), bare);

    float depth = (altitude - terrain.snow_height) / (0.1 * relief + 0.01) + 0.8 * hollow;
    float snowy = smoothstep(0.0, 0.25, min(depth, 3.0 * (0.8 - sine + 0.12 * fray + 0.08 * hollow)));
    return mix(vec4(color, bare), vec4(terrain.snow, 0.0), snowy);
}

void main() {
    Land land = read_land();
    Grain grain = read_grain(land);
    vec4 color;
    if (has_color_picture) color = vec4(picture_color(land), 0.0);
    else color = natural_color(land, grain);

    Surface surface = ground_surface(land);
    vec2 bump = grain.broad.xy * mix(0.12, 0.8, color.a) + grain.fine.xy * mix(0.35, 0.6, color.a);
    surface.normal = world_normal(land.normal + vec3(bump.x, 0.0, bump.y));
    float mottle = 0.2 * grain.broad.w + 0.2 * grain.fine.z + 0.4 * grain.fine.w;
    surface.base_color = clamp(color.rgb * (1.0 + mottle * (1.0 - max3(color.rgb))), 0.0, 1.0);
    out_color = shade(surface);
}
