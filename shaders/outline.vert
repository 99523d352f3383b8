#version 450
#extension GL_GOOGLE_include_directive : require
// For passes that want only where a mesh is. Its positions are those of mesh.vert, to the bit.
#include "mesh.glsl"
#include "vector.glsl"
#include "view.glsl"

#include "placing.glsl"

layout(location = 3) in vec2 in_uv0;
layout(location = 4) in vec2 in_uv1;
layout(location = 5) in vec4 in_color;

layout(location = 0) out vec3 v_cutout; // The base colour map's coordinates, and the vertex's alpha.
layout(location = 1) flat out int v_instance;

invariant gl_Position;

void main() {
    gl_Position = view.to_clip * vec4(place_position(), 1.0);
    gl_PointSize = 1.0;
    v_instance = gl_InstanceIndex;
    if (is_masked) v_cutout = vec3(apply_mapping(MAP_BASE_COLOR, vec4(in_uv0, in_uv1)), has_colors ? in_color.a : 1.0);
}
