#version 450
// A corner of the region that one edge shades. The fields are those of shadow_vertex in shadow_pass.c.

layout(location = 0) in vec4 in_corner;
layout(location = 1) in vec4 in_ends;
layout(location = 2) in vec4 in_shape;

layout(location = 0) flat out vec2 v_center;
layout(location = 1) flat out vec4 v_ends;
layout(location = 2) flat out vec4 v_shape;

void main() {
    gl_Position = vec4(in_corner.xy, 0.0, 1.0);
    v_center = in_corner.zw;
    v_ends = in_ends;
    v_shape = in_shape;
}
