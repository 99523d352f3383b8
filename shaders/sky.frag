#version 450
#extension GL_GOOGLE_include_directive : require
// The background: a cube, which is the environment or the sky, with the sun's disc and fog before it.
#include "lit_frame.glsl"
#include "vector.glsl"

#include "fog.glsl"

layout(constant_id = 34) const bool has_sun = false;

layout(std140, set = 0, binding = 4) uniform Backdrop {
    vec3 to_sun;
    float sun_radius; // In radians.
    vec3 sun_radiance;
    float scale; // These two are as the environment's.
    vec2 turn;
} backdrop;

layout(set = 1, binding = 1) uniform samplerCube backdrop_cube;

layout(location = 0) in vec3 v_direction;

// It is darker towards its rim, and sinks behind the horizon.
vec3 sun_disc(vec3 direction) {
    const float rim_brightness = 0.4;
    float pixel = max(length(dFdx(direction)), 1e-6);
    float off_centre = distance(direction, backdrop.to_sun), across = min(off_centre / backdrop.sun_radius, 1.0);
    float cover = clamp(min(backdrop.sun_radius - off_centre, direction.y) / pixel + 0.5, 0.0, 1.0);
    return backdrop.sun_radiance * (cover * mix(rim_brightness, 1.0, sqrt(1.0 - across * across)));
}

void main() {
    const float sky_distance = 1e6;
    vec3 light = textureLod(backdrop_cube, turned(v_direction, backdrop.turn), 0.0).rgb * backdrop.scale;
    if (has_sun) light += sun_disc(unit(v_direction));
    if (has_fog) light = fogged_along(light, unit(v_direction), sky_distance, 0.0);
    out_color = vec4(to_frame(light), 1.0);
}
