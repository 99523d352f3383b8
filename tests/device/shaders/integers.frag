#version 450
#extension GL_GOOGLE_include_directive : require
layout(std140, set = 0, binding = 0) uniform Choice {
    ivec4 table[16];
    int which;
} choice;
layout(set = 1, binding = 0) uniform usampler2DArray inputs;
layout(location = 0) out uvec4 result;

#define FUNCTION
#define TABLE(index) choice.table[index].y
#include "flow.inc"

const int primes[5] = int[](2, 3, 5, 7, 11);

// The expressions come first, then the flows, and last a table of constants.
void main() {
    uvec4 x = texelFetch(inputs, ivec3(gl_FragCoord.xy, 0), 0), y = texelFetch(inputs, ivec3(gl_FragCoord.xy, 1), 0);
    ivec4 i = ivec4(x), j = ivec4(y);
    uvec4 n = x & 31u;
    int index = 0;
    result = uvec4(0);
#define CASE(glsl, in_c) if (choice.which == index++) result = uvec4(glsl);
#include "integers.inc"
#define RUN(function) if (choice.which == index++) result = uvec4(function(i.x & 255, j.x & 255));
    FLOWS(RUN)
    if (choice.which != index || x.x % 8u >= 5u) return;
    result = uvec4(primes[x.x % 8u]);
}
