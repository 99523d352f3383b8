#version 450
#extension GL_GOOGLE_include_directive : require
// Says which node a pixel shows. With no colour target, it gives the depth alone.
#include "mesh.glsl"
#include "view.glsl"

layout(std140, set = 0, binding = 3) uniform Identity {
    uint slot, generation, part, first_instance;
} identity;

layout(set = 1, binding = 1) uniform sampler2D base_color_map;

layout(location = 0) in vec3 v_cutout;
layout(location = 1) flat in int v_instance;

layout(location = 0) out uvec4 out_identity;

void main() {
    if (is_masked) {
        float alpha = material.base_color.a * v_cutout.z;
        if (has_base_color_map) alpha *= texture(base_color_map, v_cutout.xy, view.mip_bias).a;
        if (alpha < material.alpha_cutoff) discard;
    }
    out_identity = uvec4(identity.slot, identity.generation, identity.part, identity.first_instance + uint(v_instance));
}
