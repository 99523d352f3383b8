#version 450
#extension GL_GOOGLE_include_directive : require
// A mesh as a shadow map sees it.
#include "mesh.glsl"
#include "vector.glsl"

#include "placing.glsl"

layout(std140, set = 0, binding = 0) uniform Caster {
    mat4 to_clip;
} caster;

layout(location = 3) in vec2 in_uv0;
layout(location = 4) in vec2 in_uv1;
layout(location = 5) in vec4 in_color;

layout(location = 0) out vec3 v_cover; // The base colour map's coordinates, and the alpha that multiplies it.

void main() {
    gl_Position = caster.to_clip * vec4(place_position(), 1.0);
    if (is_masked) {
        v_cover = vec3(apply_mapping(MAP_BASE_COLOR, vec4(in_uv0, in_uv1)), material.base_color.a);
        if (has_colors) v_cover.z *= in_color.a;
    }
}
