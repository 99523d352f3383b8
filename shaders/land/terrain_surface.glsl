// The lie of the land at one pixel. src/land/terrain/textures.c paints the maps.
#include "terrain.glsl"

layout(set = 1, binding = 10) uniform sampler2D slope_map;

layout(location = 0) in vec3 v_position;
layout(location = 1) in vec4 v_place; // In texels; then the height in metres, and the size of cell that is wanted.
layout(location = 2) in vec2 v_lean;  // The x and z of the spline's normal, near the camera.

struct Land {
    vec3 normal;     // In the terrain's space.
    float patches;   // Broad noise, from -1 to 1.
    float hollow;    // Above 0 in a gully, and below on a crest.
    float footprint; // The logarithm of the texels that a pixel covers.
};

vec4 signed_texel(vec4 texel) { return (texel * 255.0 - 128.0) / 127.0; }

Land read_land() {
    // The ground is mostly seen at a slant, where the pixel's longer side alone would blur it.
    vec2 across = dFdx(v_place.xy), down = dFdy(v_place.xy);
    float a = dot(across, across), b = dot(down, down), longer = max(a, b);
    float footprint = 0.25 * log2(max(longer * max(min(a, b), longer / 16.0), 1e-20)) + view.mip_bias;

    vec2 uv = (v_place.xy * ground.to_coarse + 0.5) * terrain.slope_texel;
    vec4 broad = signed_texel(textureLod(slope_map, uv, footprint + log2(ground.to_coarse)));
    // The map takes over from the vertices before they are further apart than its texels.
    vec2 lean = mix(v_lean, broad.xy, smoothstep(0.4, 0.9, v_place.w * ground.to_coarse));
    return Land(vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y), broad.z, broad.w, footprint);
}

vec3 world_normal(vec3 normal) { return unit(terrain.normal_to_world * normal); }

// Soil drinks much of the rain, and the rest runs to the hollows.
Surface ground_surface(Land land) {
    Surface surface = plain_surface(v_position, world_normal(land.normal));
    surface.roughness = 1.0;
    surface.porosity = 0.55;
    surface.pooling = clamp(0.75 + 2.5 * land.hollow, 0.0, 1.6);
    return surface;
}
