#version 450
#extension GL_GOOGLE_include_directive : require
// The light that air scatters from lamps into each line of sight, at a fraction of the frame's size.
//
// Samples are spread evenly over the angle that the line takes up as the lamp sees it, which cancels the inverse
// square. So a few are enough.
#include "lit_frame.glsl"
#include "vector.glsl"

#include "light.glsl"
#include "nearness.glsl"

layout(std140, set = 0, binding = 2) uniform Halos {
    float haze, rain; // The share of light that each scatters in a unit of length.
    float shift;      // Of the samples along a line, which differs between a still's samples.
    int stride;       // The frame's pixels along one texel.
} halos;

layout(set = 1, binding = 1) uniform sampler2D depths;

const int SAMPLES = 4;

// Distances along it count from where it passes nearest to the lamp.
struct Sight {
    vec3 nearest, direction; // The first is from the lamp.
    float first, last;
};

// Leaves the part of a line that is inside a spot light's cone, so that no sample is wasted on a narrow beam.
void cut_to_cone(inout Sight sight, vec3 axis, float cosine) {
    float d = dot(sight.direction, axis), n = dot(sight.nearest, axis), squared = cosine * cosine;
    float a = d * d - squared, b = d * n, c = n * n - squared * dot(sight.nearest, sight.nearest);
    float root = sqrt(max(b * b - a * c, 0.0));
    a = abs(a) < 1e-6 ? 1e-6 : a;
    float low = -b / a - root / abs(a), high = -b / a + root / abs(a);
    // A line that is steeper than the cone's side leaves it only once.
    if (a < 0.0 || d > 0.0) sight.first = max(sight.first, a < 0.0 ? low : high);
    if (a < 0.0 || d < 0.0) sight.last = min(sight.last, a < 0.0 ? high : low);
}

float scattered(Light light, Sight sight, float core, float jitter) {
    float gap = sqrt(dot(sight.nearest, sight.nearest) + core * core);
    float first = atan(sight.first / gap), step = (atan(sight.last / gap) - first) / float(SAMPLES), sum = 0.0;
    float start = first + step * (light.shadow >= 0 ? jitter : 0.5);
    vec2 way = vec2(cos(start), sin(start)), turn = vec2(cos(step), sin(step));
    for (int i = 0; i < SAMPLES; i++) {
        float away = gap / max(way.x, 1e-6), reach = away * away * light.inverse_range_squared;
        vec3 offset = sight.nearest + sight.direction * (away * way.y);
        float share = max(1.0 - reach * reach, 0.0) * (halos.haze + halos.rain * rain_phase(-way.y));
        if (light.cone_scale != 0.0) {
            float cone = clamp(light.cone_offset - dot(unit(offset), light.backwards) * light.cone_scale, 0.0, 1.0);
            share *= cone * cone;
        }
        if (has_lamp_shadows && light.shadow >= 0)
            share *= lamp_shadow(light.shadow, light.position + offset, vec3(0.0));
        sum += share;
        way = vec2(way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x);
    }
    return sum * step / (gap * WHOLE_SPHERE);
}

// From 0 to 1. It repeats every three texels each way, so the blur leaves no trace of it.
float interleaved() {
    vec2 cell = floor(gl_FragCoord.xy);
    vec2 digits = floor(3.0 * fract((vec2(cell.x + cell.y, cell.x + 2.0 * cell.y) + 0.5) / 3.0));
    return (3.0 * digits.x + digits.y + halos.shift) / 9.0;
}

void main() {
    const float endless = 1e18, source_radius = 0.08; // The second is in metres of rain.
    ivec2 pixel = min(ivec2(gl_FragCoord.xy) * halos.stride + halos.stride / 2, textureSize(depths, 0) - 1);
    float stored = texelFetch(depths, pixel, 0).r, jitter = interleaved();
    vec2 clip = gl_FragCoord.xy * (2.0 * float(halos.stride)) * view.pixel - 1.0;
    vec4 seen = air.from_clip * vec4(clip, stored * 2.0 - 1.0, 1.0), near = air.from_clip * vec4(clip, -1.0, 1.0);
    vec3 direction = unit(view.rays * vec3(clip, 1.0)), start = near.xyz / near.w;
    start -= direction * dot(start, direction); // A parallel view's rays start in the plane of the camera.
    float span = stored < 1.0 ? dot(seen.xyz, direction) / seen.w : endless;
    // No halo is sharper than the texels, or it would twinkle.
    float zoom = length(vec3(view.to_clip[0].y, view.to_clip[1].y, view.to_clip[2].y));
    float texel = float(halos.stride) * 2.0 * view.pixel.y / zoom;

    vec3 sum = vec3(0.0);
    for (int i = 0; i < air.light_count; i++) {
        Light light = lights.list[i];
        float passing = dot(light.position - start, direction);
        vec3 nearest = start + direction * passing - light.position;
        float half_chord = sqrt(max(1.0 / light.inverse_range_squared - dot(nearest, nearest), 0.0));
        Sight sight = Sight(nearest, direction, max(-passing, -half_chord), min(span - passing, half_chord));
        if (light.cone_scale != 0.0) cut_to_cone(sight, -light.backwards, -light.cone_offset / light.cone_scale);
        if (sight.first >= sight.last) continue;
        float core = max(source_radius * air.scale, 0.5 * texel * (view.to_clip * vec4(light.position, 1.0)).w);
        sum += light.intensity * (scattered(light, sight, core, jitter) * exp(-halos.rain * max(passing, 0.0)));
    }
    out_color = vec4(to_frame(sum), nearness_of(stored));
}
