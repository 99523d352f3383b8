#version 450
#extension GL_GOOGLE_include_directive : require
// Marches the mirror ray across the surface buffer. It gives the way to the texel that is hit, the reach of its blur
// times the trust in it, and that trust.
#include "mirror.glsl"

// Each end has x, y, depth over w, and one over w, all of which are linear on the screen.
struct Ray {
    vec4 start, span;
};

vec4 on_screen(vec4 point) { return vec4(point.xyz, 1.0) / point.w; }

// From where it starts to where it leaves the picture, or the depths at which anything is.
Ray clipped_ray(vec3 position, vec3 direction) {
    vec4 from = grid.to_grid * vec4(position, 1.0), way = grid.to_grid * vec4(direction, 0.0);
    vec3 room_below = vec3(from.xy, from.z - grid.depth_range.x);
    vec3 room_above = vec3(grid.size * from.w - from.xy, grid.depth_range.y - from.z);
    vec3 rise = vec3(way.xy - grid.size * way.w, way.z);
    vec3 limits = min(max(room_below, 1e-9) / max(-way.xyz, 1e-20), max(room_above, 1e-9) / max(rise, 1e-20));
    vec4 start = on_screen(from);
    return Ray(start, on_screen(from + way * min(limits.x, min(limits.y, limits.z))) - start);
}

ivec2 texel_of(vec4 point) { return ivec2(min(point.xy, grid.size - 0.5)); }
float thickness_at(float depth) { return mirror.thickness + mirror.thickness_in_texels * width_at(depth); }

// Narrows down a step that ends behind a surface. It gives 0 if the ray only passes behind it.
float contact(Ray ray, vec2 ends) {
    const int halvings = 4;
    for (int i = 0; i < halvings; i++) {
        float middle = 0.5 * (ends.x + ends.y);
        vec4 point = ray.start + ray.span * middle;
        float depth = depth_at(texel_of(point));
        ends = depth != 0.0 && point.z > depth * point.w ? vec2(ends.x, middle) : vec2(middle, ends.y);
    }
    vec4 near = ray.start + ray.span * ends.x, far = ray.start + ray.span * ends.y;
    float depth = depth_at(texel_of(far));
    return min(near.z / near.w, far.z / far.w) < depth + thickness_at(depth) ? ends.y : 0.0;
}

// The share of the ray at which it meets a surface, or 0.
float march(Ray ray) {
    const float least_stride = 1.5; // In texels.
    float stride = max(1.0 / float(mirror.steps), least_stride / max(length(ray.span.xy), 1e-3));
    float last_depth = ray.start.z / ray.start.w, found = 0.0;
    for (float share = stride * (0.5 + mirror.phase); share < 1.0; share += stride) {
        vec4 point = ray.start + ray.span * share;
        float depth = depth_at(texel_of(point)), ray_depth = point.z / point.w;
        if (depth != 0.0 && ray_depth > depth && min(last_depth, ray_depth) < depth + thickness_at(depth)) {
            found = contact(ray, vec2(max(share - stride, 0.0), share));
            if (found > 0.0) break;
        }
        last_depth = ray_depth;
    }
    return found;
}

void main() {
    const float least_rise = 0.02;                 // Bumps may send a ray into the surface.
    const float sideways = 0.4, backwards = 0.85;  // Cosines to the eye. The sides that such rays meet are not in view.
    const float border = 0.06;                     // Of the picture, over which hits fade out.
    ivec2 texel = own_texel();
    float depth = depth_at(texel);
    uint finish = finish_at(texel);
    out_color = vec4(0.0);
    if (depth == 0.0 || gloss_of(finish) == 0.0) return;

    vec3 position = position_at(texel, depth), to_eye = towards_eye(position), normal = normal_at(texel);
    vec3 direction = reflect(-to_eye, finish_normal(finish));
    direction = unit(direction + normal * max(least_rise - dot(direction, normal), 0.0));
    float trust = 1.0 - smoothstep(sideways, backwards, dot(direction, to_eye));
    if (trust == 0.0) return;

    Ray ray = clipped_ray(position + normal * (0.5 * width_at(depth)), direction);
    float share = march(ray);
    if (share == 0.0) return;
    ivec2 hit = texel_of(ray.start + ray.span * share);
    vec3 offset = position_at(hit, depth_at(hit)) - position;
    if (dot(offset, normal) < least_rise * length(offset)) return; // It has met the surface that it left.
    vec2 margin = min(vec2(hit) + 0.5, grid.size - 0.5 - vec2(hit)) / (border * grid.size);
    // Beside an edge, a hit that is no nearer to it than the mirror is has not yet been cut off.
    vec2 own_margin = min(vec2(texel) + 0.5, grid.size - 0.5 - vec2(texel)) / (border * grid.size);
    margin = smoothstep(0.0, 1.0, margin / min(own_margin, 1.0));
    float reach = blur_reach(finish, depth, length(offset));
    out_color = vec4(hit - texel, vec2(reach, 1.0) * (trust * margin.x * margin.y));
}
