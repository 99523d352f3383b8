// How much of what its rays hit a surface passes on to the camera.
#include "mirror.glsl"

// Only what the fog lets through matters here, and not its own colour.
vec3 environment_at(vec3 direction, float level) { return vec3(0.0); }
#include "fog.glsl"

vec3 reflected_share(ivec2 texel, vec3 position, float gloss) {
    vec3 root = texelFetch(reflectances, texel, 0).rgb, share = root * root * gloss;
    if (has_fog) share *= fogged(vec3(1.0), position) - fogged(vec3(0.0), position);
    return share;
}
