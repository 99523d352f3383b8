// The lights of a fragment's cluster. src/render/lighting/clusters.h describes the texture.
#include "lights.glsl"

layout(set = 1, binding = 7) uniform sampler2D light_lists;

vec4 list_texel(int index) {
    const int width_bits = 10;
    return texelFetch(light_lists, ivec2(index & ((1 << width_bits) - 1), index >> width_bits), 0);
}

struct Cluster {
    int first, count;
    vec4 upcoming; // The numbers of its next lights.
};

Cluster cluster_at(vec3 position) {
    float depth = sqrt(max((dot(position, view.forward) - lights.near) * lights.inverse_depth, 0.0));
    ivec3 cell = min(ivec3(vec3(gl_FragCoord.xy * view.pixel, min(depth, 1.0)) * vec3(lights.grid)), lights.grid - 1);
    vec2 list = list_texel((cell.z * lights.grid.y + cell.y) * lights.grid.x + cell.x).xy;
    return Cluster(int(list.x), int(list.y), vec4(0.0));
}

// Call it with `i` counting up from 0. It is false, at the cost of one texel, for a light that is out of range.
bool next_light(inout Cluster cluster, int i, vec3 position, out Light light) {
    if ((i & 3) == 0) cluster.upcoming = list_texel(cluster.first + (i >> 2));
    int texel = lights.first_light + 4 * int(cluster.upcoming.x);
    cluster.upcoming = cluster.upcoming.yzwx;

    vec4 sphere = list_texel(texel), axis = vec4(0.0), color = vec4(0.0), rest = vec4(0.0);
    vec3 offset = sphere.xyz - position;
    bool reaches = dot(offset, offset) * sphere.w < 1.0;
    if (reaches) {
        axis = list_texel(texel + 1);
        color = list_texel(texel + 2);
        rest = list_texel(texel + 3);
    }
    light = Light(sphere.xyz, sphere.w, axis.xyz, axis.w, color.rgb, color.w, rest.x, int(rest.y));
    return reaches;
}
