#version 450
#extension GL_GOOGLE_include_directive : require
struct Lamp {
    vec3 color;
    float reach;
};

layout(std140, set = 0, binding = 3) uniform Maths {
    int which, chosen;
    mat3 turn;
    Lamp lamps[3];
    mat4 transform;
} data;
layout(set = 1, binding = 0) uniform sampler2DArray inputs;
layout(location = 0) out vec4 result;

vec4 fraction_plus_twice_whole(vec4 v) {
    vec4 whole;
    vec4 fraction = modf(v, whole);
    return fraction + 2.0 * whole;
}

vec4 with_component(vec4 v, int index, float value) {
    v[index] = value;
    return v;
}

// A matrix whose diagonal outweighs the rest, so that its inverse is well behaved.
mat4 dominant(vec4 b, vec4 c) { return mat4(b, c, c.wzyx, b.yxwz) + mat4(16); }

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 a = texelFetch(inputs, ivec3(pixel, 0), 0);
    vec4 b = texelFetch(inputs, ivec3(pixel, 1), 0);
    vec4 c = texelFetch(inputs, ivec3(pixel, 2), 0);
    int index = 0;
    result = vec4(0);
#define CASE(tolerance, glsl, in_c) if (data.which == index++) result = vec4(glsl);
#include "maths.inc"
}
