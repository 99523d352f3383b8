#version 450
#extension GL_GOOGLE_include_directive : require
// For passes that want only where a plant is. Its positions are those of plant.vert, to the bit.
#include "view.glsl"

#include "plant_placing.glsl"

layout(location = 0) out vec3 v_cutout;
layout(location = 1) flat out int v_instance;

invariant gl_Position;

void main() {
    Growth growth = grow(false);
    gl_Position = view.to_clip * vec4(growth.position, 1.0);
    v_instance = 0;
    if (is_masked) v_cutout = cutout_of(growth);
}
