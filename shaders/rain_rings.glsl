// What rain and wind do to the surface of water. Include it after view.glsl.
#ifndef RAIN_RINGS_GLSL
#define RAIN_RINGS_GLSL
#include "ring_wave.glsl"

// Patterns lie still in the world, and repeat after this many metres. src/render/weather.c wraps the camera's place.
const float PATTERN_PERIOD = 240.0;

vec2 pattern_place(vec3 position) { return position.xz + view.wet.anchor.xz; }

// The number of a cell in a grid that repeats with the patterns.
uvec2 wrapped_cell(vec2 cell, float cells_a_metre) {
    float period = floor(PATTERN_PERIOD * cells_a_metre + 0.5);
    return uvec2(ivec2(cell - period * floor((cell + 0.5) * (1.0 / period))));
}

uint cell_hash(uvec2 cell) {
    uint bits = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return bits ^ bits >> 16;
}

float byte_of(uint bits, int which) { return float(int(bits >> 8 * which & 255u)) / 255.0; }

// Each cell of a grid has a ring now and then, at a new spot each time. It grows and fades as in src/weather/splash.c.
vec2 ring_layer(vec2 place, float depth) {
    const float cell_size = 0.6, period = 0.75, train = 0.07;
    const int turns_an_hour = 4800; // Rings carry on when the clock starts again.
    vec2 cell = floor(place / cell_size);
    uint bits = cell_hash(wrapped_cell(cell, 1.0 / cell_size));
    float turns = view.time / period + byte_of(bits, 3);
    bits = cell_hash(uvec2(bits, int(turns) == turns_an_hour ? 0 : int(turns)));

    float size = mix(0.45, 1.0, byte_of(bits, 3) * byte_of(bits, 3));
    float last_radius = 0.5 * cell_size * size * mix(0.37, 1.0, depth);
    float age = min(fract(turns) / (mix(0.4, 0.93, depth) * sqrt(size)), 1.0), left = 1.0 - age;
    vec2 middle = (vec2(byte_of(bits, 2), byte_of(bits, 1)) - 0.5) * (cell_size - 2.0 * last_radius);
    vec2 offset = place - (cell + 0.5) * cell_size - middle;
    float radius = length(offset);
    float behind_front = clamp((last_radius * age * (3.0 - age) * 0.5 - radius) / train, 0.0, 1.0);
    float bend = byte_of(bits, 0) < view.wet.ring_share ? mix(0.25, 1.0, depth) * size * left * sqrt(left) : 0.0;
    return offset * (bend * ring_wave(behind_front) / max(radius, 1e-3));
}

// The slope that raindrops' rings give, on water from 0, barely a film, to 1, a puddle. `footprint` is the width of a
// pixel there, in metres: rings fade out before they are too fine for it.
vec2 ring_slope(vec3 position, float depth, float footprint) {
    const float steepest = 0.4, sharp = 0.012, lost = 0.04;
    float shown = view.wet.ring_share > 0.0 ? clamp((lost - footprint) / (lost - sharp), 0.0, 1.0) : 0.0;
    vec2 slope = vec2(0.0);
    if (shown > 0.0) {
        for (int layer = 0; layer < 3; layer++)
            slope += ring_layer(pattern_place(position) + vec2(7.43, 3.79) * float(layer), depth);
    }
    return slope * (steepest * shown);
}
#endif
