#version 450
#extension GL_GOOGLE_include_directive : require
// All that an eye in the water sees, but for the surface. Light has come down to each thing, and on to the eye.
#include "body.glsl"

layout(location = 0) in vec3 v_direction;

void main() {
    vec3 position = v_direction * (depth_behind(gl_FragCoord.xy) / dot(v_direction, view.forward));
    vec3 light = light_behind(gl_FragCoord.xy) * exp(-water.extinction * max(level() - position.y, 0.0));
    out_color = vec4(to_frame(through_water(light, length(position), murk())), 1.0);
}
