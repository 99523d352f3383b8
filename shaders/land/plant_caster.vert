#version 450
#extension GL_GOOGLE_include_directive : require
// A plant as a shadow map sees it. A card faces the light.
#include "plant_placing.glsl"

layout(std140, set = 0, binding = 0) uniform Caster {
    mat4 to_clip;
} caster;

layout(location = 0) out vec3 v_cover;

// Moved along the light, a card has the same shadow, but that misses the tree's own sunny side.
vec3 at_outline(Growth growth) {
    float slide = slide_to_outline(growth.on_card, growth.facing);
    return growth.position + yawed(growth.facing, growth.turn) * (slide * growth.scale);
}

void main() {
    Growth growth = grow(false);
    gl_Position = caster.to_clip * vec4(is_card ? at_outline(growth) : growth.position, 1.0);
    if (is_masked) v_cover = cutout_of(growth) * vec3(1.0, 1.0, material.base_color.a);
}
