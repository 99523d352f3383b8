#version 450
#extension GL_GOOGLE_include_directive : require
// Cuts the holes in a caster.
#include "mesh.glsl"

layout(constant_id = 40) const bool is_dithered = false;

layout(set = 1, binding = 1) uniform sampler2D base_color_map;

layout(location = 0) in vec3 v_cover;

// A blended surface fills 0 to 4 of every 2x2 texels, and the look-up's filter turns that into an even shade.
float dither_threshold() {
    ivec2 odd = ivec2(gl_FragCoord.xy) & 1;
    return (float(2 * (odd.x ^ odd.y) + odd.y) + 0.5) / 4.0;
}

void main() {
    if (is_masked) {
        float alpha = v_cover.z;
        if (has_base_color_map) alpha *= texture(base_color_map, v_cover.xy).a;
        if (alpha < (is_dithered ? dither_threshold() : material.alpha_cutoff)) discard;
    }
}
