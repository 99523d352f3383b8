#version 450
#extension GL_GOOGLE_include_directive : require
// Covers a window with a finished picture.
#include "fullscreen.glsl"

layout(location = 0) out vec2 v_uv;

void main() {
    vec2 corner = fullscreen_corner(gl_VertexIndex);
    v_uv = corner * vec2(0.5, -0.5) + 0.5; // Our first row is the top, and a window's is the bottom.
    gl_Position = vec4(corner, 0.0, 1.0);
}
