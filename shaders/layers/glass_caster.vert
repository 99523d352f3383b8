#version 450
#extension GL_GOOGLE_include_directive : require
// A transmissive mesh as a shadow map sees it.
#include "mesh.glsl"
#include "vector.glsl"

#include "placing.glsl"

layout(std140, set = 0, binding = 0) uniform Caster {
    mat4 to_clip;
} caster;

layout(location = 3) in vec2 in_uv0;
layout(location = 4) in vec2 in_uv1;
layout(location = 5) in vec4 in_color;

layout(location = 0) out vec4 v_uvs;
layout(location = 1) out vec4 v_color;
layout(location = 2) out float v_scale; // From the mesh's units to metres, on average.

void main() {
    gl_Position = caster.to_clip * vec4(place_position(), 1.0);
    v_uvs = vec4(in_uv0, in_uv1);
    v_color = material.base_color;
    if (has_colors) v_color *= in_color;
    v_scale = (length(object.to_world[0].xyz) + length(object.to_world[1].xyz) + length(object.to_world[2].xyz)) / 3.0;
}
