// The water that a surface holds: in its pores, as a film, in beads and in puddles. docs/rain.md has the rules. Include
// it after brdf.glsl, surface_point.glsl and shadows.glsl.
#include "coat.glsl"
#include "rain_rings.glsl"
#include "shelter.glsl"

#include "patterns.glsl"

layout(constant_id = 33) const bool is_wet = false;

const float WATER_F0 = 0.02; // An index of refraction of 1.33.
const float PORE_ROOM = 0.6, DEEPEST_DARKENING = 0.8, PUDDLE_DREGS = 0.1; // As in src/weather/wetness.c.
const float LEAST_LEVEL = 0.9; // The y of the normal of anything that counts as ground.

struct Water {
    float darkening; // Multiplies the colour beneath.
    float film;      // The share of the surface that water covers.
    float puddle;    // The share that it covers so deep as to be level.
    float roughness;
    vec3 normal;
    vec3 bulge; // Of a bead. It turns the normal of what is beneath, as a lens would seem to.
};

Water no_water(Surface surface) { return Water(1.0, 0.0, 0.0, 1.0, surface.normal, vec3(0.0)); }

// The width of a pixel on a surface, in metres. It takes derivatives.
float footprint_at(vec3 position) {
    vec3 across = dFdx(position), down = dFdy(position);
    return sqrt(sqrt(dot(across, across) * dot(down, down)) * view.sample_area);
}

// How much faster than its mean the wind is here, by the two largest gusts.
float gust_at(vec3 position) {
    return view.wet.gusts[0].w * sin(dot(view.wet.gusts[0].xy, position.xz) + view.wet.gusts[0].z)
           + view.wet.gusts[1].w * sin(dot(view.wet.gusts[1].xy, position.xz) + view.wet.gusts[1].z);
}

// Rain falls on what faces it, and runs down from there over walls.
float exposure_of(vec3 normal) {
    const float run_off = 0.55;
    return min(max(dot(normal, view.wet.slant) / view.wet.slant.y, run_off * clamp(1.0 + 1.1 * normal.y, 0.0, 1.0)), 1.0);
}

// The share of its water that shelter leaves a surface. Water runs a little way round an overhang. On the ground, the
// edge of a dry patch is frayed by the grain, and moves with the gusts.
float unsheltered(Surface surface, float grain, float gust) {
    const float clearance = 1.0, reach_of_run_off = 3.5, fraying = 0.5, shift_for_gust = 0.6, furthest_shift = 3.0; // Texels.
    vec3 normal = surface.smooth_normal;
    float upwind = clamp(gust * shift_for_gust, -furthest_shift, furthest_shift) * min(view.wet.rate, 1.0);
    vec2 sideways = (fraying * grain - view.wet.wind_direction * upwind) * max(normal.y, 0.0);
    vec3 shift = normal * (clearance + reach_of_run_off * (1.0 - normal.y * normal.y)) + vec3(sideways.x, 0.0, sideways.y);
    float share = rain_on_surface(surface.position, normal, shift);
    return share * share; // The first of the water darkens the most, so this makes the edge look even.
}

// How far a point is below the level of the puddles, on the scale of lie_of_ground().
float puddle_depth(Surface surface, float fullness, float grain) {
    const float empty = 0.02, full = 0.43, steepest = 0.985, level = 0.999, cracks = 0.1;
    float room = smoothstep(steepest, level, surface.smooth_normal.y) * surface.pooling, depth = -1.0;
    // A puddle's width goes with the root of its water. Hollows in the surface's own maps fill first.
    if (room * fullness > 0.0)
        depth = mix(empty, full, sqrt(fullness) * room) - lie_of_ground(surface.position) + 0.008 * grain
                + cracks * (min(room, 1.0) - surface.occlusion);
    return depth;
}

// Rough, matte things are porous, and polished ones and metals are not. Pale ones lose less of their colour.
float porosity_of(Surface surface) {
    float usual = 0.7 * (1.0 - surface.metallic) * smoothstep(0.1, 0.9, surface.roughness) * (1.0 - 0.55 * max3(surface.base_color));
    return surface.porosity < 0.0 ? usual : surface.porosity;
}

// All but the beads. A film follows the surface, and smooths it as it thickens; on the ground, grit stands up through it.
Water film_on(Surface surface, float footprint) {
    const float trails = 0.3, trail_darkening = 0.2, shore = 0.012, damp_margin = 0.06;
    vec3 grain = grain_at(surface.position, footprint);
    float gust = gust_at(surface.position), lies_flat = smoothstep(0.75, 0.98, surface.smooth_normal.y);
    vec4 columns = max(1.0 - abs(4.0 * sqrt(exposure_of(surface.smooth_normal)) - vec4(1.0, 2.0, 3.0, 4.0)), 0.0);
    columns *= unsheltered(surface, grain.x, gust);
    float wetness = mix(min(dot(view.wet.wall, columns) * (1.0 + trails * grain.x), 1.0), dot(view.wet.ground, columns), lies_flat);
    float fullness = dot(view.wet.puddle, columns), left = min(fullness / PUDDLE_DREGS, 1.0);
    float depth = puddle_depth(surface, fullness, grain.x);
    wetness = max(wetness, PORE_ROOM * left * smoothstep(-damp_margin, 0.0, depth));

    Water water = no_water(surface);
    float porosity = porosity_of(surface), pores = PORE_ROOM * porosity;
    water.puddle = smoothstep(0.0, shore + 0.1 * footprint, depth) * left;
    water.film = max(max(wetness - pores, 0.0) / (1.0 - pores), water.puddle);
    water.darkening = (1.0 - DEEPEST_DARKENING * min(wetness / PORE_ROOM, porosity)) * (1.0 - 0.25 * water.puddle)
                      * (1.0 - trail_darkening * wetness * (1.0 - lies_flat) * smoothstep(0.35, 0.75, grain.x));

    float thin = 0.06 + mix(0.07, 0.21, lies_flat) * surface.roughness * surface.roughness * (1.6 - 0.6 * water.film);
    float stirred = 0.03 + 0.07 * view.wet.ring_share * smoothstep(0.01, 0.05, footprint); // By rings too fine to see.
    water.roughness = mix(thin, stirred, water.puddle);
    vec2 slope = grain.yz * (mix(0.035, 0.012, lies_flat) * (1.0 - water.puddle));
    if (surface.smooth_normal.y > LEAST_LEVEL && water.film > 0.0) slope += ring_slope(surface.position, water.puddle, footprint);
    if (water.puddle > 0.0) slope += chop_slope(surface.position, view.wet.wind_speed + gust, footprint) * water.puddle;
    vec3 beneath = mix(mix(surface.normal, surface.smooth_normal, 0.4 * water.film), vec3(0.0, 1.0, 0.0), water.puddle);
    water.normal = unit(beneath - vec3(slope.x, 0.0, slope.y));
    return water;
}

// A bead is a lens. It is dark at its rim, and gathers the light from above at its foot.
void add_bead(Surface surface, float footprint, inout Water water) {
    const float most_share = 0.75, bulge = 0.9, polish = 0.07;
    float soaks_in = smoothstep(0.75, 0.98, surface.smooth_normal.y) * surface.roughness * (1.0 - surface.metallic);
    float share = most_share * water.film * (1.0 - water.puddle) * max(1.0 - 1.5 * soaks_in, 0.0);
    Bead bead = bead_at(surface.position, surface.smooth_normal, share, footprint);
    if (bead.cover > 0.0) {
        water.bulge = bead.offset * (bulge * bead.cover);
        water.normal = unit(water.normal + water.bulge);
        water.film = mix(water.film, 1.0, bead.cover);
        water.roughness = mix(water.roughness, polish, bead.cover);
        water.darkening *= 1.0 - bead.cover * (0.5 * dot(bead.offset, bead.offset) + 0.6 * bead.offset.y - 0.08);
    }
}

// Finds the water, and changes the surface under it. It takes derivatives.
Water soak(inout Surface surface) {
    const float seen_through_bead = 0.35;
    float footprint = footprint_at(surface.position);
    Water water = film_on(surface, footprint);
    add_bead(surface, footprint, water);
    surface.base_color = min(surface.base_color * water.darkening, 1.0);
    surface.normal = unit(surface.normal + water.bulge * seen_through_bead);
    return water;
}

Coat water_coat(Water water, vec3 to_eye) { return make_coat(water.film, WATER_F0, water.roughness, water.normal, to_eye); }

// Under water, a dielectric's own surface all but vanishes, as their indices of refraction are so alike.
void submerge(inout Brdf brdf, Surface surface, Water water) {
    float reflected = 1.0 - 0.85 * water.film * (1.0 - surface.metallic);
    brdf.compensation *= reflected;
    brdf.specular_albedo *= reflected;
}
