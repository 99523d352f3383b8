#version 450
// Puts back the depth of the casters that stand still.

layout(set = 1, binding = 0) uniform sampler2D backing;

void main() { gl_FragDepth = texelFetch(backing, ivec2(gl_FragCoord.xy), 0).r; }
