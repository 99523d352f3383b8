#version 450
#extension GL_GOOGLE_include_directive : require
// Places a mesh, for the fragment shaders that read its Surface through surface.glsl.
#include "mesh.glsl"
#include "vector.glsl"
#include "view.glsl"

#include "placing.glsl"

layout(location = 3) in vec2 in_uv0;
layout(location = 4) in vec2 in_uv1;
layout(location = 5) in vec4 in_color;

layout(location = 0) out vec3 v_position;
layout(location = 1) out vec3 v_normal;
layout(location = 2) out vec4 v_tangent;
layout(location = 3) out vec2 v_uv;
layout(location = 4) out vec2 v_second_uv;
layout(location = 5) out vec4 v_color;

invariant gl_Position;

void main() {
    Vertex placed = place_vertex(has_normals, has_tangents);
    v_position = placed.position;
    gl_Position = view.to_clip * vec4(v_position, 1.0);
    gl_PointSize = 1.0;

    if (has_normals) v_normal = placed.normal;
    if (has_tangents) v_tangent = placed.tangent;
    if (has_separate_mappings) {
        v_uv = in_uv0;
        v_second_uv = in_uv1;
    } else if (has_uvs) {
        v_uv = apply_mapping(0, vec4(in_uv0, in_uv1));
        if (has_lightmap) v_second_uv = apply_mapping(MAP_LIGHT, vec4(in_uv0, in_uv1));
    }
    if (has_colors) v_color = in_color;
}
