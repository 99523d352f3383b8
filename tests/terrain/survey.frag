#version 450
#extension GL_GOOGLE_include_directive : require
// Shows heights in metres: of the triangle under the pixel, and how far drawn_height() and the spline are from that.
#include "land/terrain_ground.glsl"

layout(location = 1) in vec4 v_place;

layout(location = 0) out vec4 out_color;

void main() {
    vec2 level = ground.corner + v_place.xy * ground.spacing;
    float exact = spline_height(v_place.xy) * ground.scale;
    float drawn = drawn_height(vec3(level.x, exact, level.y));
    out_color = vec4(v_place.z, abs(drawn - v_place.z), abs(exact - v_place.z), 1.0);
}
