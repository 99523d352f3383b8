#version 450
#extension GL_GOOGLE_include_directive : require
// Covers the viewport at the far plane.
#include "fullscreen.glsl"

void main() { gl_Position = vec4(fullscreen_corner(gl_VertexIndex), 1.0, 1.0); }
