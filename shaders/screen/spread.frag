#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the shape of each texel's blur, from the hits in the source. A rough surface spreads light fully in the plane
// of incidence and less across it, by the cosine of the angle of incidence, which draws lamps out into streaks.
// It gives the streak's direction on the screen, its reach, and that cosine; or zeros where nothing reflects.
#include "mirror.glsl"

void main() {
    const int taps = 6; // Each way.
    const float least_cosine = 0.05;
    const float presumption = 0.5; // The weight of a distant hit that is always counted, so that one tap sways little.
    ivec2 texel = own_texel();
    float depth = depth_at(texel);
    uint finish = finish_at(texel);
    out_color = vec4(0.0);
    if (depth == 0.0 || gloss_of(finish) == 0.0) return;

    vec3 position = position_at(texel, depth), normal = normal_at(texel);
    vec4 rise = grid.to_grid * vec4(normal, 0.0);
    vec2 axis = unit(vec3(rise.xy - (vec2(texel) + 0.5) * rise.w + vec2(0.0, 1e-6), 0.0)).xy;
    // A ray that missed has no reach of its own, and neighbours must agree, so it is a mean of the hits nearby.
    float widest = blur_reach(finish, depth, grid.depth_range.y - grid.depth_range.x) / float(grid.stride);
    vec2 size = vec2(textureSize(source, 0)), sum = vec2(widest, 1.0) * presumption;
    for (int i = -taps; widest > 0.5 && i <= taps; i++) {
        float share = float(i) / float(taps + 1);
        vec4 hit = textureLod(source, (gl_FragCoord.xy + axis * (share * abs(share) * widest)) / size, 0.0);
        sum += vec2(hit.z / float(grid.stride), hit.a) * (1.0 - abs(share));
    }
    out_color = vec4(axis, min(sum.x / sum.y, widest), max(dot(normal, towards_eye(position)), least_cosine));
}
