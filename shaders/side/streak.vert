#version 450
#extension GL_GOOGLE_include_directive : require
#include "canvas.glsl"
#include "quad_corner.glsl"

layout(location = 0) in vec4 in_ends;  // Head, then tail, in pixels.
layout(location = 1) in vec2 in_shape; // Half its width in pixels, and its z.
layout(location = 2) in vec3 in_light;

layout(location = 0) out vec2 v_within; // From the head at 0 to the tail at 1, and from -1 to 1 across.
layout(location = 1) flat out vec3 v_light;

void main() {
    vec2 corner = quad_corner(gl_VertexIndex), path = in_ends.zw - in_ends.xy;
    v_within = vec2(corner.x, corner.y * 2.0 - 1.0);
    v_light = in_light;
    vec2 aside = normalize(vec2(-path.y, path.x)) * in_shape.x;
    gl_Position = vec4((in_ends.xy + path * v_within.x + aside * v_within.y) * canvas.pixel - 1.0, in_shape.y, 1.0);
}
