// The water that a surface holds: in its pores, as a film, and in puddles. docs/rain.md has the rules. Include it after
// brdf.glsl, surface_point.glsl and shadows.glsl.
#include "coat.glsl"
#include "rain_rings.glsl"
#include "shelter.glsl"

layout(constant_id = 33) const bool is_wet = false;

const float WATER_F0 = 0.02; // An index of refraction of 1.33.

struct Water {
    float darkening; // Multiplies the colour beneath.
    float film;      // The share of the surface that water covers.
    float puddle;    // The share that it covers so deep as to be level.
    float roughness;
    vec3 normal;
};

Water no_water(Surface surface) { return Water(1.0, 0.0, 0.0, 1.0, surface.normal); }

// From 0 to 1, and then its slope for each cell. `cells_a_metre` times PATTERN_PERIOD must be whole.
vec3 value_noise(vec2 place, float cells_a_metre) {
    vec2 at = place * cells_a_metre, cell = floor(at), t = at - cell;
    vec4 corners = vec4(byte_of(cell_hash(cell, cells_a_metre), 3), byte_of(cell_hash(cell + vec2(1.0, 0.0), cells_a_metre), 3),
                        byte_of(cell_hash(cell + vec2(0.0, 1.0), cells_a_metre), 3), byte_of(cell_hash(cell + 1.0, cells_a_metre), 3));
    vec2 eased = t * t * (3.0 - 2.0 * t), rows = mix(corners.xz, corners.yw, eased.x);
    vec2 slope = vec2(mix(corners.y - corners.x, corners.w - corners.z, eased.y), rows.y - rows.x);
    return vec3(mix(rows.x, rows.y, eased.y), slope * 6.0 * t * (1.0 - t));
}

// Fine unevenness, from -1 to 1, and its slope. It hardly changes with height, so on a wall it is trails.
vec3 grain_at(vec3 position, float footprint) {
    const float cells_a_metre = 18.0, wander = 0.012, turns_a_metre = 6.2831853 * 1.25;
    float shown = clamp(1.5 - 1.5 * footprint * cells_a_metre, 0.0, 1.0);
    vec3 grain = vec3(0.0);
    if (shown > 0.0) {
        vec2 place = pattern_place(position);
        float sway = sin((position.y + view.wet.anchor.y + place.x + place.y) * turns_a_metre);
        grain = (value_noise(place + vec2(sway, -sway) * wander, cells_a_metre) - vec3(0.5, 0.0, 0.0)) * (2.0 * shown);
    }
    return grain;
}

// How much faster than its mean the wind is here.
float gust_at(vec3 position) {
    return view.wet.gusts[0].w * sin(dot(view.wet.gusts[0].xy, position.xz) + view.wet.gusts[0].z)
           + view.wet.gusts[1].w * sin(dot(view.wet.gusts[1].xy, position.xz) + view.wet.gusts[1].z);
}

// Rain falls on what faces it, and runs down from there: over walls, and a little way round an overhang.
float exposure_of(Surface surface, float grain, float gust) {
    const float run_off = 0.45, clearance = 1.0, reach_of_run_off = 4.0, fraying = 0.8, texels_for_gust = 0.8;
    vec3 normal = surface.smooth_normal;
    float facing = max(dot(normal, view.wet.slant) / view.wet.slant.y, run_off * clamp(1.0 + 1.3 * normal.y, 0.0, 1.0));
    vec2 sideways = view.wet.wind_direction * (clamp(-gust * texels_for_gust, -3.0, 3.0) * min(view.wet.rate, 1.0)) + fraying * grain;
    vec3 shift = normal * (clearance + reach_of_run_off * (1.0 - abs(normal.y))) + vec3(sideways.x, 0.0, sideways.y) * max(normal.y, 0.0);
    return min(facing, 1.0) * rain_on_surface(surface.position, normal, shift);
}

// How far below the water's level a point of level ground is, in no unit. Ground dips wherever noise does.
float puddle_depth(Surface surface, float fullness, float grain) {
    const float lowest = 0.02, highest = 0.43, least_level = 0.985, level = 0.999;
    float room = smoothstep(least_level, level, surface.smooth_normal.y) * surface.pooling, depth = -1.0;
    if (room * fullness > 0.0) {
        vec2 place = pattern_place(surface.position);
        float height = 0.68 * value_noise(place, 0.4).x + 0.32 * value_noise(place.yx + 11.3, 1.3).x;
        // A puddle's width goes with the root of its water. Cracks and hollows in the surface's own maps fill first.
        depth = mix(lowest, highest, sqrt(fullness) * room) - height + 0.008 * grain + 0.1 * (1.0 - surface.occlusion) - 0.1 * (1.0 - min(room, 1.0));
    }
    return depth;
}

// Wavelets that run with the wind. Their periods divide an hour.
vec2 chop_slope(vec3 position, float wind_speed, float footprint) {
    const float tau = 6.2831853, shortest = 0.125;
    vec2 place = pattern_place(position), along = view.wet.wind_direction;
    vec3 phases = vec3(dot(place, vec2(3.3, 1.9)), dot(place, vec2(-2.6, 4.7)), dot(place, vec2(6.9, -3.4)));
    vec3 heading = sign(vec3(dot(along, vec2(3.3, 1.9)), dot(along, vec2(-2.6, 4.7)), dot(along, vec2(6.9, -3.4))) * wind_speed);
    vec3 waves = sin(fract(phases - heading * vec3(2.4, 2.9, 3.5) * view.time) * tau);
    float height = min(0.003 * abs(wind_speed), 0.04) * clamp(1.0 - 3.0 * footprint / shortest, 0.0, 1.0);
    return (vec2(0.87, 0.5) * waves.x + vec2(-0.48, 0.87) * waves.y + vec2(0.9, -0.44) * waves.z) * height;
}

// Rough, matte things are porous, and polished ones and metals are not.
float porosity_of(Surface surface) {
    float usual = 0.7 * (1.0 - surface.metallic) * smoothstep(0.1, 0.9, surface.roughness);
    return surface.porosity < 0.0 ? usual : surface.porosity;
}

// It takes derivatives.
Water water_on(Surface surface) {
    const float pore_room = 0.6, deepest_darkening = 0.8, puddle_dregs = 0.1; // As in src/weather/wetness.c.
    vec3 across = dFdx(surface.position), down = dFdy(surface.position);
    float footprint = sqrt(sqrt(dot(across, across) * dot(down, down)) * view.sample_area);
    vec3 grain = grain_at(surface.position, footprint);
    float gust = gust_at(surface.position);

    vec4 columns = max(1.0 - abs(4.0 * sqrt(exposure_of(surface, grain.x, gust)) - vec4(1.0, 2.0, 3.0, 4.0)), 0.0);
    float lies_flat = smoothstep(0.5, 0.95, surface.smooth_normal.y), fullness = dot(view.wet.puddle, columns);
    float wetness = mix(min(dot(view.wet.wall, columns) * (1.0 + 0.3 * grain.x), 1.0), dot(view.wet.ground, columns), lies_flat);

    const float shore = 0.012, damp_margin = 0.06;
    float depth = puddle_depth(surface, fullness, grain.x), left = min(fullness / puddle_dregs, 1.0);
    wetness = max(wetness, pore_room * left * smoothstep(-damp_margin, 0.0, depth));

    Water water;
    float porosity = porosity_of(surface), pores = pore_room * porosity;
    water.puddle = smoothstep(0.0, shore + 0.1 * footprint, depth) * left;
    water.darkening = (1.0 - deepest_darkening * min(wetness / pore_room, porosity)) * (1.0 - 0.25 * water.puddle);
    water.film = max(max(wetness - pores, 0.0) / (1.0 - pores), water.puddle);

    // A film follows the surface, and smooths it as it thickens. What is too fine to see of the rings roughens it.
    float thin = mix(0.07, 0.27, surface.roughness * surface.roughness) * (1.0 + 0.6 * (1.0 - water.film));
    float stirred = 0.03 + 0.07 * view.wet.ring_share * smoothstep(0.01, 0.05, footprint);
    water.roughness = mix(thin, stirred, water.puddle);
    vec2 slope = grain.yz * (mix(0.05, 0.012, lies_flat) * (1.0 - water.puddle));
    if (surface.smooth_normal.y > 0.9 && water.film > 0.0) slope += ring_slope(surface.position, water.puddle, footprint);
    if (water.puddle > 0.0) slope += chop_slope(surface.position, view.wet.wind_speed + gust, footprint) * water.puddle;
    vec3 beneath = mix(mix(surface.normal, surface.smooth_normal, 0.4 * water.film), vec3(0.0, 1.0, 0.0), water.puddle);
    water.normal = unit(beneath - vec3(slope.x, 0.0, slope.y));
    return water;
}

// Finds the water, and darkens the surface under it.
Water soak(inout Surface surface) {
    Water water = water_on(surface);
    surface.base_color *= water.darkening;
    return water;
}

Coat water_coat(Water water, vec3 to_eye) { return make_coat(water.film, WATER_F0, water.roughness, water.normal, to_eye); }

// The screen-space passes follow one reflection from each pixel: the water's, unless it is a thin film on a metal.
bool traces_water(Surface surface, Water water) { return water.film * (1.0 - surface.metallic) + water.puddle > 0.2; }

// Under water, a dielectric's own surface all but vanishes, as their indices of refraction are so alike.
void submerge(inout Brdf brdf, Surface surface, Water water) {
    float reflected = 1.0 - 0.85 * water.film * (1.0 - surface.metallic);
    brdf.compensation *= reflected;
    brdf.specular_albedo *= reflected;
}
