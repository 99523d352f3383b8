// Where a plant's vertex is, for the vertex shader of any pass.
#include "mesh.glsl"
#include "vector.glsl"

#include "plant.glsl"
#include "terrain_ground.glsl"
#include "wind.glsl"

#include "card.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 3) in vec2 in_uv0;
layout(location = 4) in vec2 in_uv1;
layout(location = 5) in vec4 in_color;
layout(location = 6) in vec4 in_place;  // Its foot, and its scale.
layout(location = 7) in vec4 in_traits; // Yaw, rank, answer to the wind, and the ground's normal. (scatter.c)

struct Growth {
    vec3 position; // From the pass's origin.
    vec3 rest;     // From the plant's foot, with the world's axes, before its scale and the wind.
    vec2 turn;     // The cosine and the sine of its yaw.
    vec2 dither;   // It has the pixels whose thresholds lie between these.
    float scale;   // 0 if it is not shown.
    float distance, paleness;
    vec3 facing, on_card; // Of a card, in the plant's own space.
};

// A number from 0 to 1 for each `salt`, which has nothing to do with the plant's rank.
float own_number(float salt) { return fract(in_traits.y * salt); }

// These three constants are also in src/land/plants/plants.h.
const float CHANGE_OVER = 0.12, THINNING_POWER = 0.622, MAX_WIDENING = 3.5;

// As plants of high rank narrow to nothing, the rest widen to cover as much.
float width_at(float distance) {
    const float softness = 0.1;
    float widening = min(pow(max(distance * plant.thinning, 1.0), THINNING_POWER), MAX_WIDENING);
    return widening * clamp((1.0 + softness - in_traits.y * widening) / softness, 0.0, 1.0);
}

vec3 rest_on_card(inout Growth growth, vec3 foot, float width) {
    vec3 center = yawed(card.center, growth.turn);
    vec3 to_looker = unit(plant.looker.xyz - (foot + center * in_place.w) * plant.looker.w);
    growth.facing = card_facing(yawed(to_looker, vec2(growth.turn.x, -growth.turn.y)));
    growth.on_card = card_corner(in_position.xy, growth.facing);
    growth.rest = center + yawed(growth.on_card, growth.turn);
    return center + yawed(card_corner(in_position.xy * vec2(width, 1.0), growth.facing), growth.turn);
}

vec3 rest_on_mesh(inout Growth growth, float width) {
    vec3 p = mat3(plant.part_to_plant) * in_position + plant.part_to_plant[3].xyz;
    growth.rest = yawed(p * vec3(width, 1.0, mix(1.0, width, plant.depth_growth)), growth.turn);
    return growth.rest;
}

vec3 blown(inout Growth growth, vec3 p) {
    const float tremble_reach = 0.05, cover_tremble = 0.06, palest_gust = 0.4;
    Breeze breeze = breeze_at(in_place.xz - plant.watcher.xz, own_number(251.0));
    vec3 moved = p + bending(p, breeze, 2.0 * in_traits.z);
    if (!is_card) {
        float tremble = trembling(p, breeze), reach = has_crown ? tremble_reach : cover_tremble * plant.height;
        moved += vec3(-breeze.direction.y, has_crown ? 0.7 : 0.0, breeze.direction.x) * (tremble * reach);
        if (has_crown) moved += swinging(p, breeze);
        // Bent grass shows its underside too, which is what makes a gust visible across a meadow.
        float laid = smoothstep(0.0, palest_gust, breeze.gust) * min(1.5 * breeze.push, 1.0) * p.y / plant.height;
        growth.paleness = max(has_crown ? tremble : laid, 0.0);
    }
    return moved;
}

// Without `dithers`, one level gives way to the next half way through their change-over.
Growth grow(bool dithers) {
    const float sinking_share = 0.25;
    Growth growth;
    growth.turn = vec2(cos(TAU * in_traits.x), sin(TAU * in_traits.x));
    growth.distance = max(distance(in_place.xyz, plant.watcher), 0.01);
    growth.dither = clamp((growth.distance * plant.span.yx - 1.0) / CHANGE_OVER, 0.0, 1.0);
    if (!dithers) growth.dither = step(0.5, growth.dither);
    growth.paleness = 0.0;
    growth.facing = growth.on_card = vec3(0.0);

    vec3 foot = vec3(in_place.x, drawn_height(in_place.xyz), in_place.z) + plant.origin, p;
    float width = 1.0;
    if (plant.thinning > 0.0) width = width_at(growth.distance);
    if (is_card) p = rest_on_card(growth, foot, width);
    else p = rest_on_mesh(growth, width);
    if (plant.wind_speed != 0.0) p = blown(growth, p);

    float sunk = max(1.0 - (1.0 - growth.distance / plant.range) / sinking_share, 0.0);
    p.y -= sunk * plant.height;
    bool shows = growth.dither.x < growth.dither.y && sunk < 1.0 && width > 0.0;
    growth.scale = shows ? in_place.w : 0.0;
    growth.position = foot + p * growth.scale;
    return growth;
}

// The base colour map's coordinates, and the vertex's alpha.
vec3 cutout_of(Growth growth) {
    vec3 cutout = vec3(apply_mapping(MAP_BASE_COLOR, vec4(in_uv0, in_uv1)), has_colors ? in_color.a : 1.0);
    if (is_card) cutout.xy = nearest_view_uv(growth.facing, growth.on_card);
    return cutout;
}
