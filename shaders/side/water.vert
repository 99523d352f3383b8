#version 450
#extension GL_GOOGLE_include_directive : require
#include "fullscreen.glsl"
#include "water.glsl"

void main() { gl_Position = vec4(fullscreen_corner(gl_VertexIndex), water.z, 1.0); }
