// How much of what its rays hit a surface passes on to the camera.
#include "mirror.glsl"

#include "fog.glsl"

vec3 reflected_share(ivec2 texel, vec3 position, float gloss) {
    vec3 root = texelFetch(reflectances, texel, 0).rgb, share = root * root * gloss;
    // Only what the fog lets through matters here, so its own colour is taken away.
    if (has_fog) share *= fogged(vec3(1.0), position) - fogged(vec3(0.0), position);
    return share;
}
