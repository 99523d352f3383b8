#version 450
#extension GL_GOOGLE_include_directive : require
// Rectangles on the screen, an instance for each.
#include "quad.glsl"

layout(location = 0) out vec2 v_uv;
layout(location = 1) out vec2 v_from_center;
layout(location = 2) flat out vec4 v_color;
layout(location = 3) flat out vec4 v_shape;

void main() {
    // Two triangles of a strip: corners 0, 1, 2 and 1, 2, 3.
    int corner = gl_VertexIndex < 3 ? gl_VertexIndex : gl_VertexIndex - 2;
    bvec2 is_far = bvec2((corner & 1) != 0, corner >= 2);
    vec4 corners = quads.corners[gl_InstanceIndex], uvs = quads.uvs[gl_InstanceIndex];
    vec4 shape = quads.shapes[gl_InstanceIndex];
    v_uv = mix(uvs.xy, uvs.zw, is_far);
    v_from_center = mix(-shape.xy, shape.xy, is_far);
    v_color = quads.colors[gl_InstanceIndex];
    v_shape = shape;
    gl_Position = vec4(mix(corners.xy, corners.zw, is_far) * 2.0 - 1.0, 0.0, 1.0);
}
