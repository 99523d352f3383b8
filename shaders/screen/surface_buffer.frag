#version 450
#extension GL_GOOGLE_include_directive : require
// Fills the surface buffer, which grid.glsl describes. With no colour targets, it draws depth alone.
#include "color.glsl"
#include "mesh.glsl"
#include "vector.glsl"
#include "view.glsl"

#include "brdf.glsl"
#include "surface.glsl"

#include "shadows.glsl"
#include "wet/water.glsl"

#include "finish.glsl"
#include "wet/traced.glsl"

layout(constant_id = 45) const bool reflects = false;

layout(location = 0) out uint out_depth;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out uint out_finish;
layout(location = 3) out vec4 out_reflectance;

void main() {
    Surface surface = read_surface();
    if (is_unlit) orient(surface); // It still hides light.
    out_depth = floatBitsToUint(dot(v_position, view.forward));
    out_normal = vec4(surface.smooth_normal * 0.5 + 0.5, is_unlit ? 0.0 : luminance(surface.base_color));
    out_finish = 255u; // As rough as can be.
    out_reflectance = vec4(0.0);
    if (reflects) {
        float n_v = dot(surface.normal, towards_eye(v_position));
        Brdf brdf = make_brdf(surface.base_color, surface.metallic, surface.roughness, n_v);
        out_finish = pack_finish(surface.normal, surface.roughness);
        out_reflectance = vec4(sqrt(brdf.specular_albedo * surface.occlusion), 1.0);
    }
    if (is_wet) trace_water(surface, out_finish, out_reflectance);
    if (is_masked) {
        if (surface.alpha < material.alpha_cutoff) discard;
    }
}
