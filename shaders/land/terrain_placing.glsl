// Where a vertex of a patch is, in every pass.
#include "terrain.glsl"

layout(location = 0) in vec3 in_position; // Whole numbers of cells, in x and z.
layout(location = 6) in vec4 in_patch;    // Its corner, and the size of its cells.

struct Node {
    vec2 place;
    float height;  // In metres.
    vec3 position; // In the world, with the camera as the origin.
};

Node place_node() {
    float cell = in_patch.z;
    vec2 at_rest = in_patch.xy + in_position.xz * cell, is_odd = 2.0 * fract(0.5 * in_position.xz);
    vec2 place = on_map(at_rest - is_odd * (cell * slide_at(at_rest, cell)));
    // Those on the map's far edges stay there.
    place = mix(place, ground.last, greaterThanEqual(at_rest, ground.last));
    vec2 level = ground.corner + place * ground.spacing;
    float height = vertex_height(place) * ground.scale;
    return Node(place, height, mat3(terrain.to_world) * vec3(level.x, height, level.y) + terrain.to_world[3].xyz);
}
