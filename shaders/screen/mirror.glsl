// What the passes of reflections share.
#include "grid.glsl"

#include "finish.glsl"

layout(std140, set = 0, binding = 8) uniform Mirror {
    float max_roughness;
    float thickness, thickness_in_texels; // One of them is 0.
    float phase;                          // Of the first step, 0 to 1.
    int steps;
    float along, across; // For streaks.frag: the distance between taps, as a share of a streak's reach.
    vec4 weights;        // Of those taps, from the middle outwards.
    vec4 depth_over, depth_under; // For enlarge.frag, from pc_shot_depth_terms().
} mirror;

layout(set = 1, binding = 2) uniform usampler2D finishes;
layout(set = 1, binding = 3) uniform sampler2D reflectances; // Their square roots.

uint finish_at(ivec2 texel) { return texelFetch(finishes, texel, 0).r; }

// How much a surface takes from the screen, and not from the environment.
float gloss_of(uint finish) {
    const float fading_share = 0.3;
    return clamp((1.0 - finish_roughness(finish) / mirror.max_roughness) / fading_share, 0.0, 1.0);
}

// How far, in the surface buffer's texels, the blur of a thing reaches when it is `gap` from the mirror. Facets
// tilt by up to twice alpha, and turn a ray by twice that.
float blur_reach(uint finish, float depth, float gap) {
    const float most = 0.3; // Of the picture's height.
    float roughness = finish_roughness(finish);
    return min(4.0 * roughness * roughness * gap / width_at(depth + gap), most * grid.size.y);
}
