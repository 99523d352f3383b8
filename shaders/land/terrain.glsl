// What both stages of a terrain's own shaders share.
#include "terrain_ground.glsl"

layout(std140, set = 0, binding = 2) uniform Terrain {
    mat4 to_world;
    mat3 normal_to_world;
    vec3 grass;
    float rock_sine;
    vec3 dry_grass;
    float rock_height;
    vec3 rock;
    float snow_height;
    vec3 snow;
    float variation;
    vec2 slope_texel, color_texel;
    float color_scale;
    float color_reach; // The size of cell at which the fine colours have faded out.
} terrain;
