// What all stages know of a kind of plant. src/land/plants/draw.c fills the block. Lengths are the plant's own, before
// its scale, and distances are from the shot's eye, whoever is looking.

layout(constant_id = 53) const bool has_crown = false; // It is a tree. The rest are ground cover.
layout(constant_id = 54) const bool is_card = false;   // An impostor stands in for it.
// It is cut out, changing over or dissolving. The cpu back end shades all else only where it ends up in front.
layout(constant_id = 55) const bool has_holes = false;

layout(std140, set = 0, binding = 9) uniform Plant {
    mat4 part_to_plant;
    vec4 looker; // Whom cards face: homogeneous, as view.eye is.
    vec3 origin; // Of the kind's node, from the pass's origin.
    float height;
    vec3 watcher; // The shot's eye, in the node's space.
    float range;
    vec2 span;          // One over the distances at which this level starts to come and to go.
    float thinning;     // One over the distance at which plants start to thin out, or 0.
    float depth_growth; // 1 if they widen along z as well as x.

    vec4 waves[4]; // Of the wind about the watcher, as in src/weather/wind.h.
    vec2 wind_direction;
    float wind_speed;
    float bend;  // The share of its height by which the tip moves in a gust.
    vec3 phases; // Of the trunk, the branches and the leaves.
    float flutter;
    float swing; // A branch's, over its length.

    float trunk_radius, crown_height;
    float foliage;    // 0 for a part that is all wood.
    vec3 crown_scale; // One over the hull's radii.
    float roundness;
    vec3 underside;
    float translucency;
    vec2 pixel_offset; // Of a tile in its picture.
    float inner_shade, variation;
} plant;

// The values of pc_impostor_layout.
const int RING = 0, OCTAHEDRAL = 1;

layout(std140, set = 0, binding = 10) uniform Card {
    vec3 center;
    float size;
    vec2 reach; // Of the subject from the centre: sideways, and up or down.
    vec2 cell;  // Its size in the atlas.
    vec2 elevation; // The cosine and the sine of a ring's.
    float radius, texels;
    float arrangement, views, columns, last_level;
} card;

vec3 yawed(vec3 v, vec2 turn) { return vec3(turn.x * v.x + turn.y * v.z, v.y, turn.x * v.z - turn.y * v.x); }

// 0 on the trunk and 1 in the leaves.
float leafiness(float from_axis) { return clamp(from_axis / plant.trunk_radius - 1.0, 0.0, 1.0); }
