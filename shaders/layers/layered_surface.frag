#version 450
#extension GL_GOOGLE_include_directive : require
// As screen/surface_buffer.frag, for a layered surface that is to reflect what the screen shows.
#include "color.glsl"
#include "mesh.glsl"
#include "vector.glsl"
#include "view.glsl"

#include "brdf.glsl"
#include "surface.glsl"

#include "shadows.glsl"
#include "wet/water.glsl"

#include "material.glsl"

#include "lobes.glsl"
#include "maps.glsl"
#include "screen/finish.glsl"

layout(location = 0) out uint out_depth;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out uint out_finish;
layout(location = 3) out vec4 out_reflectance;

void main() {
    Surface surface = read_surface();
    Layers layers = read_mapped_layers(surface);
    Lobes lobes = make_wet_lobes(surface, layers, towards_eye(v_position));
    Traced traced = traced_lobe(surface, lobes.coat);
    vec3 reflectance = lobes.base.specular_albedo * (lobes.under_sheen * traced.base_share)
                       + lobes.coat.albedo * traced.coat_share;
    out_depth = floatBitsToUint(dot(v_position, view.forward));
    out_normal = vec4(surface.smooth_normal * 0.5 + 0.5, luminance(surface.base_color));
    out_finish = pack_finish(traced.normal, traced.roughness);
    out_reflectance = vec4(sqrt(max(reflectance, 0.0) * surface.occlusion), 1.0);
    if (is_masked) {
        if (surface.alpha < material.alpha_cutoff) discard;
    }
}
