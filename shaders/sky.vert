#version 450
#extension GL_GOOGLE_include_directive : require
// Covers the view, and gives the direction that each pixel sees.
#include "fullscreen.glsl"
#include "view.glsl"

layout(location = 0) out vec3 v_direction;

void main() {
    vec2 corner = fullscreen_corner(gl_VertexIndex);
    v_direction = view.rays * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0); // On the far plane.
}
