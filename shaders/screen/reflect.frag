#version 450
#extension GL_GOOGLE_include_directive : require
// Gives the light that each pixel reflects of the blurred hits in the source, to be added to the frame.
#include "reflected.glsl"
#include "visibility.glsl"

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(texel), gloss = gloss_of(finish_at(texel));
    out_color = vec4(0.0);
    if (depth == 0.0 || gloss == 0.0) return;

    vec3 position = position_at(texel, depth);
    Place place = place_of(gl_FragCoord.xy, depth, dot(normal_at(texel), towards_eye(position)));
    vec2 uv = place.at * lookup.texel;
    vec4 light = textureLod(source, uv, 0.0);
    if (!is_smooth(place, key_of(textureLod(visibility, uv, 0.0)))) light = blend_alike(place, source, vec4(0.0));
    out_color = vec4(light.rgb * reflected_share(texel, position, gloss), 0.0);
}
