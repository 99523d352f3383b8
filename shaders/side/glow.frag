#version 450
#extension GL_GOOGLE_include_directive : require
// What shows of a lamp itself: its bulb, and the light that haze scatters around it and in its beam.
#include "frame.glsl"
#include "shadow_map.glsl"

layout(constant_id = 1) const bool is_beam = false;

layout(location = 0) in vec4 v_place;
layout(location = 1) in vec4 v_uvs;   // Metres from the lamp, in x and y.
layout(location = 2) in float v_fade; // In stops.
layout(location = 3) flat in vec4 v_color;   // The lamp's intensity.
layout(location = 5) flat in vec4 v_surface; // The source's radius, 1 / extent, the haze's and the bulb's brightness.
layout(location = 6) flat in vec4 v_axes;    // A cone's axis and ramp as in lamps.glsl, and the pixels in a metre.
layout(location = 7) flat in vec4 v_cell;    // The way to the shadow map, as in lamps.glsl.

void main() {
    float away = length(v_uvs.xy), radius = v_surface.x;
    float window = max(1.0 - away * v_surface.y, 0.0);
    // Summing the inverse square along a line of sight leaves the inverse of how near that line passes.
    float brightness = v_surface.z * window * window / (away + radius);
    if (v_cell.x != 0.0) brightness *= visible_share(v_cell.zw + v_uvs.xy * v_cell.xy, false);
    if (is_beam) {
        const float ground_softness = 0.15; // In metres: a beam ends at the ground without a hard line.
        float t = clamp(dot(v_uvs.xy, v_axes.xy) / max(away, 1e-6) + v_axes.z, 0.0, 1.0);
        brightness *= t * t * (3.0 - 2.0 * t) * clamp(v_place.w / ground_softness, 0.0, 1.0);
    } else {
        // The edge is squared because so bright a disc would otherwise burn out every pixel that it touches.
        float inside = clamp((radius - away) * v_axes.w + 0.5, 0.0, 1.0);
        brightness += v_surface.w * inside * inside;
    }
    out_color = vec4(to_frame(v_color.rgb * (brightness * exp2(min(v_fade, 0.0)))), 0.0);
}
