#version 450
#extension GL_GOOGLE_include_directive : require
// A plant as a shadow map sees it. A card faces the light.
#include "plant_placing.glsl"

layout(std140, set = 0, binding = 0) uniform Caster {
    mat4 to_clip;
} caster;

layout(location = 0) out vec3 v_cover;

void main() {
    Growth growth = grow(false);
    gl_Position = caster.to_clip * vec4(growth.position, 1.0);
    if (is_masked) v_cover = cutout_of(growth) * vec3(1.0, 1.0, material.base_color.a);
}
