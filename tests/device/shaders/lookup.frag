#version 450
#extension GL_GOOGLE_include_directive : require
layout(constant_id = 0) const int which = 0;

layout(std140, set = 0, binding = 0) uniform Probe {
    vec4 origin, per_x, per_y; // The coordinates at gl_FragCoord (0, 0), and their change over a pixel.
    vec4 gradient_x, gradient_y;
    float lod;
} probe;

layout(set = 1, binding = 0) uniform sampler2D picture;
layout(set = 1, binding = 1) uniform sampler2DArray layers;
layout(set = 1, binding = 2) uniform samplerCube cube;
layout(set = 1, binding = 3) uniform sampler2DShadow shadow;
layout(set = 1, binding = 4) uniform sampler2DArrayShadow shadow_layers;
layout(set = 1, binding = 5) uniform samplerCubeShadow shadow_cube;
layout(set = 1, binding = 6) uniform usampler2D unsigneds;
layout(set = 1, binding = 7) uniform usampler2DArray unsigned_layers;
layout(set = 1, binding = 8) uniform usamplerCube unsigned_cube;
layout(set = 1, binding = 9) uniform isampler2D signeds;
layout(set = 1, binding = 10) uniform isampler2DArray signed_layers;
layout(set = 1, binding = 11) uniform isamplerCube signed_cube;

layout(location = 0) out vec4 result;

#define OFFSET ivec2(2, -1)

void main() {
    vec4 p = probe.origin + probe.per_x * gl_FragCoord.x + probe.per_y * gl_FragCoord.y;
    vec3 gx = probe.gradient_x.xyz, gy = probe.gradient_y.xyz;
    int level = int(probe.lod), index = 0;
    result = vec4(0);
#define LOOKUP(name, expression) if (which == index++) result = vec4(expression);
#include "lookups.inc"
}
