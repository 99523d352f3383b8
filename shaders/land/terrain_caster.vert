#version 450
#extension GL_GOOGLE_include_directive : require
// A terrain as a shadow map sees it.
#include "terrain_placing.glsl"

layout(std140, set = 0, binding = 0) uniform Caster {
    mat4 to_clip;
} caster;

layout(location = 0) out vec3 v_cover;

void main() {
    gl_Position = caster.to_clip * vec4(place_node().position, 1.0);
    v_cover = vec3(1.0);
}
