#version 450
#extension GL_GOOGLE_include_directive : require
#include "mesh.glsl"
#include "vector.glsl"
#include "view.glsl"

layout(std140, set = 0, binding = 2) uniform Object {
    mat4 to_world;
    mat3 normal_to_world;
    float handedness; // -1 where the node and its instances together mirror the mesh.
} object;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec2 in_uv0;
layout(location = 4) in vec2 in_uv1;
layout(location = 5) in vec4 in_color;
layout(location = 6) in vec3 in_instance_x;
layout(location = 7) in vec3 in_instance_y;
layout(location = 8) in vec3 in_instance_z;
layout(location = 9) in vec3 in_instance_origin;

layout(location = 0) out vec3 v_position;
layout(location = 1) out vec3 v_normal;
layout(location = 2) out vec4 v_tangent;
layout(location = 3) out vec2 v_uv;
layout(location = 4) out vec2 v_second_uv;
layout(location = 5) out vec4 v_color;

invariant gl_Position;

void main() {
    vec3 x = in_instance_x, y = in_instance_y, z = in_instance_z;
    vec3 position = in_position;
    if (is_instanced) position = mat3(x, y, z) * position + in_instance_origin;
    v_position = mat3(object.to_world) * position + object.to_world[3].xyz;
    gl_Position = view.to_clip * vec4(v_position, 1.0);
    gl_PointSize = 1.0;

    if (has_normals) {
        vec3 normal = in_normal;
        // Cofactors keep normals square to an unevenly scaled surface. Their sign is in normal_to_world.
        if (is_instanced) normal = mat3(cross(y, z), cross(z, x), cross(x, y)) * normal;
        v_normal = unit(object.normal_to_world * normal);
    }
    if (has_tangents) {
        vec3 tangent = in_tangent.xyz;
        if (is_instanced) tangent = mat3(x, y, z) * tangent;
        v_tangent = vec4(unit(mat3(object.to_world) * tangent), in_tangent.w * object.handedness);
    }
    if (has_separate_mappings) {
        v_uv = in_uv0;
        v_second_uv = in_uv1;
    } else if (has_uvs) {
        v_uv = apply_mapping(0, vec4(in_uv0, in_uv1));
    }
    if (has_colors) v_color = in_color;
}
