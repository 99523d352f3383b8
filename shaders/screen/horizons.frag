#version 450
#extension GL_GOOGLE_include_directive : require
// Occlusion by horizon search. In each slice through the line of sight it finds the horizon on both sides, and
// integrates the cosine-weighted light between them. That is divided by what an open surface would get in the same
// slices, so a plane or a convex thing comes out as exactly 1.
#include "grid.glsl"
#include "visibility.glsl"

layout(constant_id = 0) const bool has_beams = false; // The sources are the sums that beams.frag made.

layout(std140, set = 0, binding = 8) uniform Horizons {
    vec2 slice_turn; // The cosine and the sine of the angle between slices.
    float radius;    // In metres.
    float most_reach; // In texels.
    float strength;
    int slices, steps;
} horizons;

struct Point {
    vec2 at;
    vec3 position, normal, to_eye;
    vec3 lit; // By the beams.
    float reach, radius;
};

// The light from the line of sight down to a horizon. `normal` is along the slice, and towards the eye.
float light_above(float cosine, vec2 normal) {
    float sine_squared = max(1.0 - cosine * cosine, 0.0);
    return normal.y * sine_squared + normal.x * (acos(clamp(cosine, -1.0, 1.0)) - cosine * sqrt(sine_squared));
}

// What the surface at a texel sends towards a point, in the units of the beams' sums. If it is the unseen side that
// faces the point, that is taken to be lit as the point is.
vec3 light_from(ivec2 texel, vec3 offset, Point point) {
    vec4 surface = texelFetch(normals, texel, 0);
    bool faces = dot(surface.xyz - 0.5, offset) < 0.0;
    return surface.a * (faces ? texelFetch(source, texel / grid.stride, 0).rgb : point.lit);
}

// Searches one side of a slice. It gives the light that what it finds sends back, and in w the light that it hides.
vec4 search(Point point, vec2 way, vec2 normal, float phase, inout float whole) {
    const float least_rise = 0.1, full_rise = 0.25; // Sines. The facets of a curve rise a little above its tangent.
    float open = -normal.x * inversesqrt(dot(normal, normal)), highest = open; // Cosines from the line of sight.
    float all_light = light_above(open, normal), light = all_light;
    vec3 bounced = vec3(0.0);
    for (int i = 0; i < horizons.steps; i++) {
        float share = (float(i) + phase) / float(horizons.steps);
        ivec2 texel = ivec2(clamp(point.at + way * (1.0 + share * share * point.reach), vec2(0.0), grid.size - 0.5));
        float depth = depth_at(texel);
        vec3 offset = position_at(texel, depth) - point.position;
        float distance_squared = dot(offset, offset), nearness = inversesqrt(max(distance_squared, 1e-30));
        // Distant things fade out, or a thing in front would wear a dark halo.
        float weight = clamp(2.0 - 2.0 * distance_squared / (point.radius * point.radius), 0.0, 1.0)
                     * clamp((dot(offset, point.normal) * nearness - least_rise) / (full_rise - least_rise), 0.0, 1.0);
        float cosine = mix(open, dot(offset, point.to_eye) * nearness, depth == 0.0 ? 0.0 : weight);
        if (has_beams) {
            if (cosine > highest) {
                float left = light_above(cosine, normal);
                bounced += light_from(texel, offset, point) * (light - left);
                light = left;
            }
        }
        highest = max(highest, cosine);
    }
    whole += all_light;
    return vec4(bounced, all_light - light_above(highest, normal));
}

// As search(), for the whole hemisphere and as shares of it.
vec4 search_around(Point point) {
    vec2 pattern = interleaved();
    float angle = pattern.x * PI / float(horizons.slices), whole = 1e-6;
    vec2 way = vec2(cos(angle), sin(angle));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < horizons.slices; i++) {
        vec3 along = grid.from_grid[0].xyz * way.x + grid.from_grid[1].xyz * way.y;
        along = unit(along - point.to_eye * dot(along, point.to_eye));
        vec2 normal = vec2(dot(point.normal, along), max(dot(point.normal, point.to_eye), 0.01));
        float phase = fract(pattern.y + GOLDEN_STEP * float(i));
        sum += search(point, way, normal, phase, whole);
        sum += search(point, -way, vec2(-normal.x, normal.y), 1.0 - phase, whole);
        way = turned(way, horizons.slice_turn);
    }
    return max(sum / whole, 0.0);
}

// The beams have told what is hidden, far better than horizons can. These tell what comes back, and later bounces
// follow as a geometric series.
vec4 shares_under_beams(Point point, vec4 found, float albedo) {
    const float least_light = 1e-4, most_share = 4.0, most_returned = 0.8;
    const float surely_hidden = 0.8; // A depth map knows only the top of a thing, so it lets light in at the foot.
    ivec2 own = ivec2(gl_FragCoord.xy);
    vec4 whole = texelFetch(second_source, own, 0) + least_light, lit = texelFetch(source, own, 0) + least_light;
    lit = min(lit, whole * (1.0 - surely_hidden * found.a));
    if (albedo > 0.0) lit.rgb += found.rgb / (1.0 - min(albedo * found.a, most_returned));
    return min(lit / whole, most_share);
}

void main() {
    const vec4 least_shares = vec4(0.03, 0.03, 0.03, 0.08); // What hides the light is not black.
    ivec2 texel = own_texel();
    float depth = depth_at(texel);
    out_color = ALL_OPEN;
    if (depth == 0.0) return;

    vec3 position = position_at(texel, depth), lit = vec3(0.0);
    float width = width_at(depth), reach = min(horizons.radius / width, horizons.most_reach);
    if (has_beams) lit = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
    Point point = Point(vec2(texel) + 0.5, position, normal_at(texel), towards_eye(position), lit, reach, reach * width);
    vec4 found = search_around(point);
    float open = max(1.0 - found.a, 0.0);
    // Head on, the mirror direction is the last to be hidden. At a glance it is the first.
    vec4 shares = vec4(vec3(open), clamp(sqrt(abs(dot(point.normal, point.to_eye)) + open) - 1.0 + open, 0.0, 1.0));
    if (has_beams) shares = shares_under_beams(point, found, texelFetch(normals, texel, 0).a);
    shares = mix(vec4(1.0), shares, horizons.strength * (1.0 - least_shares));
    out_color = visibility_texel(shares.g, shares.a, shares.r - shares.b, depth);
}
