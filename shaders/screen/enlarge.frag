#version 450
#extension GL_GOOGLE_include_directive : require
// Gives each pixel the light that weigh.frag found on its own surface, to be added to the frame. The second source is
// the frame's depth. It serves wet ground, so it takes every normal to point up.
#include "mirror.glsl"
#include "visibility.glsl"

void main() {
    float stored = texelFetch(second_source, ivec2(gl_FragCoord.xy), 0).r;
    vec4 clip = vec4(vec3(gl_FragCoord.xy * view.pixel, stored) * 2.0 - 1.0, 1.0);
    float depth = dot(mirror.depth_over, clip) / dot(mirror.depth_under, clip);
    Place place = place_of(gl_FragCoord.xy, depth, -unit(view.rays * vec3(clip.xy, 1.0)).y);
    vec4 light = textureLod(source, place.at * lookup.texel, 0.0);
    out_color = vec4(0.0);
    if (stored == 1.0 || light.rgb == vec3(0.0)) return;
    if (!is_smooth(place, light.a)) light = blend_alike(place, source, vec4(0.0));
    out_color.rgb = light.rgb;
}
