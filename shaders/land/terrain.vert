#version 450
#extension GL_GOOGLE_include_directive : require
// A terrain, for the passes that shade it. terrain_surface.glsl says what the outputs are.
#include "view.glsl"

#include "terrain_placing.glsl"

layout(location = 0) out vec3 v_position;
layout(location = 1) out vec4 v_place;
layout(location = 2) out vec2 v_lean;

invariant gl_Position;

void main() {
    Node node = place_node();
    v_position = node.position;
    gl_Position = view.to_clip * vec4(node.position, 1.0);
    float cell = wanted_cell(node.place);
    v_place = vec4(node.place, node.height, cell);
    v_lean = vec2(0.0);
    if (cell < ground.coarse_from) {
        vec2 slope = spline_slope(node.place) * (ground.scale / ground.spacing);
        v_lean = -slope * inversesqrt(1.0 + dot(slope, slope));
    }
}
