#version 450
#extension GL_GOOGLE_include_directive : require
// A plant, for the passes that shade it. plant_surface.glsl says what the outputs are.
#include "view.glsl"

#include "plant_placing.glsl"

layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;

layout(location = 0) out vec3 v_position;
layout(location = 1) out vec3 v_normal;
layout(location = 2) out vec4 v_tangent;
layout(location = 3) out vec2 v_uv;
layout(location = 4) out vec2 v_second_uv;
layout(location = 5) out vec4 v_color;
layout(location = 6) out vec4 v_bulk;
layout(location = 7) out float v_paleness;
layout(location = 8) flat out vec4 v_own;
layout(location = 9) out vec4 v_views[3];
layout(location = 12) flat out vec4 v_blend;
layout(location = 13) flat out vec3 v_facing;
layout(location = 14) out vec3 v_depths;

invariant gl_Position;

// A byte each for x and z.
vec3 ground_normal() {
    float code = floor(in_traits.w * 65535.0 + 0.5), high = floor(code / 256.0);
    vec2 level = (vec2(high, code - 256.0 * high) - 127.0) / 127.0;
    return vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.0)), level.y);
}

void pass_on_mesh(Growth growth) {
    mat3 m = mat3(plant.part_to_plant), cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float handedness = sign(dot(m[0], cofactors[0]));
    if (has_normals) v_normal = yawed(unit(cofactors * in_normal) * handedness, growth.turn);
    if (has_tangents) v_tangent = vec4(yawed(unit(m * in_tangent.xyz), growth.turn), in_tangent.w * handedness);
    if (has_separate_mappings) {
        v_uv = in_uv0;
        v_second_uv = in_uv1;
    } else if (has_uvs) {
        v_uv = apply_mapping(0, vec4(in_uv0, in_uv1));
    }
    if (has_colors) v_color = in_color;
    v_paleness = min(growth.paleness, 1.0);
}

void pass_on_card(Growth growth) {
    Views views = views_from(growth.facing);
    float slide = slide_to_outline(growth.on_card, growth.facing);
    vec3 point = growth.on_card + growth.facing * slide;
    v_views[0] = seen_in(views.cells[0], views.directions[0], point);
    v_views[1] = seen_in(views.cells[1], views.directions[1], point);
    v_views[2] = seen_in(views.cells[2], views.directions[2], point);
    v_depths = slide - point * mat3(views.directions[0], views.directions[1], views.directions[2]);
    // Favouring the nearest view keeps the outline crisp, and the blend is still continuous.
    vec3 weights = views.weights * views.weights * views.weights;
    v_blend = vec4(vec2(weights.x, weights.x + weights.y) / (weights.x + weights.y + weights.z), growth.turn);
    v_facing = yawed(growth.facing, growth.turn);
}

void main() {
    Growth growth = grow(true);
    v_position = growth.position;
    gl_Position = view.to_clip * vec4(growth.position, 1.0);
    v_own = vec4(growth.dither, plant.variation * (2.0 * own_number(613.0) - 1.0), in_place.w);
    if (has_crown) {
        v_bulk = vec4(growth.rest - vec3(0.0, plant.crown_height, 0.0), 0.0);
    } else {
        const float own_normal_until = 15.0, ground_normal_from = 70.0;
        float share = mix(plant.roundness, 1.0, smoothstep(own_normal_until, ground_normal_from, growth.distance));
        v_bulk = vec4(ground_normal() * share, growth.rest.y / plant.height);
    }
    if (is_card) pass_on_card(growth);
    else pass_on_mesh(growth);
}
