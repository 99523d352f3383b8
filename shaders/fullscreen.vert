#version 450
#extension GL_GOOGLE_include_directive : require
#include "fullscreen.glsl"

void main() { gl_Position = vec4(fullscreen_corner(gl_VertexIndex), 0.0, 1.0); }
