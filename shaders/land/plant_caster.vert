#version 450
#extension GL_GOOGLE_include_directive : require
// A plant as a shadow map sees it. A card faces the light.
#include "plant_placing.glsl"

layout(std140, set = 0, binding = 0) uniform Caster {
    mat4 to_clip;
} caster;

layout(location = 0) out vec3 v_cover;

// Along the light, into the upright plane through the trunk. The shadow stays where it was, but misses the tree's own
// sunny side.
vec3 stood_up(Growth growth) {
    const float least_level = 0.1; // A light overhead has no such plane.
    vec2 level = growth.facing.xz;
    float slide = -dot(growth.on_card.xz, level) / max(dot(level, level), least_level);
    return growth.position + yawed(growth.facing, growth.turn) * (slide * growth.scale);
}

void main() {
    Growth growth = grow(false);
    gl_Position = caster.to_clip * vec4(is_card ? stood_up(growth) : growth.position, 1.0);
    if (is_masked) v_cover = cutout_of(growth) * vec3(1.0, 1.0, material.base_color.a);
}
