// The tilt of a water's surface, from the wind, splashes and rain. Include it after body.glsl.
#include "rain_rings.glsl"
#include "shelter.glsl"

layout(constant_id = 55) const bool has_rings = false;

struct Ripples {
    vec2 slope;
    float variance; // The mean square of the slopes that are too fine for the pixel.
};

// Cox and Munk (1954) found that the mean square slope grows by 0.00512 for each metre a second of wind. The lightest
// airs raise no waves, so there are glassy patches between gusts.
float chop_variance(vec2 place, vec2 across, vec2 down) {
    const float per_speed = 0.00512, threshold = 1.0, glassy = 0.02;
    float speed = view.wet.wind_speed;
    for (int i = 0; i < 4; i++) {
        vec4 gust = view.wet.gusts[i];
        float turn = abs(dot(gust.xy, across)) + abs(dot(gust.xy, down));
        speed += gust.w * sin(dot(gust.xy, place) + gust.z) * clamp(1.5 - 0.5 * turn, 0.0, 1.0);
    }
    speed *= water.wind_share;
    return per_speed * max(speed, 0.0) * mix(glassy, 1.0, smoothstep(0.5 * threshold, 2.5 * threshold, speed));
}

// Each train rides on the longer ones, which bends its crests and hides that there are so few. `across` and `down` are
// a sample's steps over the water.
Ripples chop_at(vec2 place, vec2 across, vec2 down) {
    const float riding = 1.5, memory = 0.65;
    float variance = chop_variance(place, across, down), shown = 0.0, carried = 0.0;
    vec2 slope = vec2(0.0);
    for (int i = 0; i < TRAINS; i++) {
        vec4 train = water.trains[i];
        float turn = abs(dot(train.xy, across)) + abs(dot(train.xy, down)), share = clamp(1.5 - 0.6 * turn, 0.0, 1.0);
        if (share > 0.0) {
            float wave = share * sin(dot(train.xy, place) + train.z + carried);
            slope += train.xy * (train.w * wave);
            shown += share * share;
            carried = memory * carried + riding * wave;
        }
    }
    return Ripples(slope * sqrt(2.0 * variance / float(TRAINS)), variance * (1.0 - shown / float(TRAINS)));
}

Ripples ripples_at(vec3 position, vec2 own_place, vec2 across, vec2 down) {
    Ripples ripples = Ripples(vec2(0.0), 0.0);
    float footprint = max(length(across), length(down));
    if (water.wind_share * view.wet.wind_speed > 0.0) ripples = chop_at(position.xz, across, down);
    if (has_swell) {
        const float cells_in_a_wave = 8.0;
        vec2 own = swell_at(own_place).xy, slope = own.x * water.slope_to_world.xy + own.y * water.slope_to_world.zw;
        float share = clamp(1.5 - 2.0 * footprint / (cells_in_a_wave * water.cell_size), 0.0, 1.0);
        ripples.slope += slope * share;
        ripples.variance += dot(slope, slope) * (1.0 - share * share);
    }
    if (has_rings) {
        // Far rings merge into a dull sheen. The variance is chosen by eye, and grows as the root of the rate.
        const float variance_at_10_mm = 0.002, merged_at = 0.05;
        float exposure = rain_on_surface(position, UP, UP);
        if (exposure > 0.0) ripples.slope += exposure * ring_slope(position, 1.0, footprint);
        ripples.variance += exposure * variance_at_10_mm * sqrt(0.1 * view.wet.rate) * min(footprint / merged_at, 1.0);
    }
    return ripples;
}
