#version 450
#extension GL_GOOGLE_include_directive : require
// Fills the surface buffer, as screen/surface_buffer.frag does. The ground mirrors nothing unless it is wet.
#include "color.glsl"
#include "vector.glsl"
#include "view.glsl"

#include "brdf.glsl"
#include "shadows.glsl"
#include "surface_point.glsl"
#include "wet/water.glsl"

#include "screen/finish.glsl"
#include "terrain_surface.glsl"
#include "wet/traced.glsl"

layout(location = 0) out uint out_depth;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out uint out_finish;
layout(location = 3) out vec4 out_reflectance;

void main() {
    out_depth = floatBitsToUint(dot(v_position, view.forward));
    Surface surface = ground_surface(read_land());
    out_normal = vec4(surface.normal * 0.5 + 0.5, luminance(terrain.grass));
    out_finish = 255u;
    out_reflectance = vec4(0.0);
    if (is_wet) trace_water(surface, out_finish, out_reflectance);
}
