#version 450
#extension GL_GOOGLE_include_directive : require
// For passes that want only where a terrain is. Its positions are those of terrain.vert, to the bit.
#include "view.glsl"

#include "terrain_placing.glsl"

layout(location = 0) out vec3 v_cutout;
layout(location = 1) flat out int v_instance;

invariant gl_Position;

void main() {
    gl_Position = view.to_clip * vec4(place_node().position, 1.0);
    v_cutout = vec3(1.0);
    v_instance = 0;
}
