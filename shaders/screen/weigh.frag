#version 450
#extension GL_GOOGLE_include_directive : require
// Gives the light that each texel reflects of the blurred hits in the source, and in alpha its key.
#include "reflected.glsl"
#include "visibility.glsl"

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(texel), gloss = gloss_of(finish_at(texel));
    out_color = vec4(0.0, 0.0, 0.0, key_at(depth));
    if (depth != 0.0 && gloss != 0.0)
        out_color.rgb = texelFetch(source, texel, 0).rgb * reflected_share(texel, position_at(texel, depth), gloss);
}
