// What the shaders of a water share. src/render/water/passes.c fills it.

layout(constant_id = 53) const bool has_swell = false; // Splashes have stirred it.

const int TRAINS = 16;

layout(std140, set = 0, binding = 1) uniform WaterSurface {
    mat4 to_world;
    vec3 color;
    float refraction;
    vec3 extinction;
    float immersion; // 1 if the eye is in it.
    vec2 half_size, frame_size;
    vec4 copied, picture; // The low and high corners of the frame's copy and of the whole picture, in pixels.

    mat4 to_mirror; // To its clip space.
    vec4 mirrored;  // The corners of what it holds.
    float phase;    // From 0 to 1 over a still's samples.

    float cell_size;
    vec2 grid_corner, grid_size, mesh_cells; // Of the swell, in the node's space.
    vec4 slope_to_world;

    vec4 trains[TRAINS]; // Of chop: a wave vector, a phase, and one over the wavenumber.
    float wind_share;    // Of the view's wind. It has that wind's sign.
} water;

layout(set = 1, binding = 4) uniform sampler2D swell; // A slope and a height.

vec3 swell_at(vec2 place) {
    const float margin = 0.02; // A wall may be a little outside the grid.
    vec2 uv = (place - water.grid_corner) / water.grid_size;
    return all(lessThan(abs(uv - 0.5), vec2(0.5 + margin))) ? textureLod(swell, uv, 0.0).xyz : vec3(0.0);
}
