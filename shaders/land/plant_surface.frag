#version 450
#extension GL_GOOGLE_include_directive : require
// Fills the surface buffer, as screen/surface_buffer.frag does. Plants mirror nothing.
#include "color.glsl"
#include "mesh.glsl"
#include "vector.glsl"
#include "view.glsl"

#include "surface.glsl"

#include "plant_surface.glsl"

layout(location = 0) out uint out_depth;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out uint out_finish;
layout(location = 3) out vec4 out_reflectance;

void main() {
    Foliage foliage = read_foliage();
    out_depth = floatBitsToUint(dot(foliage.surface.position, view.forward));
    out_normal = vec4(foliage.surface.normal * 0.5 + 0.5, luminance(foliage.surface.base_color));
    out_finish = 255u;
    out_reflectance = vec4(0.0);
    if (has_holes) {
        if (!foliage.shows) discard;
    }
}
