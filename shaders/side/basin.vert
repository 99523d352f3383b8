#version 450
#extension GL_GOOGLE_include_directive : require
#include "basin.glsl"
#include "quad_corner.glsl"

void main() { gl_Position = vec4(mix(basin.quad.xy, basin.quad.zw, quad_corner(gl_VertexIndex)), 0.0, 1.0); }
