// What every draw of a view shares. Positions have the world's axes, and the camera as their origin.

// The weather. src/render/weather.c fills it in.
struct Wet {
    vec4 wall, ground, puddle; // The rows of src/weather/soak_table.h.
    vec3 slant;                // Towards where the rain comes from, at length 1.
    float rate;                // In millimetres an hour.
    vec3 anchor;               // The camera's place among the patterns that lie still in the world.
    float ring_share;          // Of the chances for a raindrop's ring, those that are taken.
    vec2 wind_direction;       // These three are the pc_wind_field about the camera.
    float wind_speed;
    float beads_a_metre; // The scale of the patterns on a wet surface.
    vec4 gusts[4];
};

layout(std140, set = 0, binding = 0) uniform View {
    mat4 to_clip;
    vec4 eye;              // Homogeneous: a point for a perspective view, and a direction for a parallel one.
    mat3 rays;             // From (x, y, 1) in clip space to the direction that is seen there.
    vec2 environment_turn; // The cosine and the sine of its rotation.
    float environment_scale;
    float environment_levels; // Above the roughest.
    float exposure;           // As a factor.
    float mip_bias;
    float sample_area; // The share of a pixel that one sample stands for.
    int tonemap;
    int light_count;
    vec3 forward; // The view's axis.
    float time;   // In seconds. It starts again from 0 every hour.
    vec3 origin;  // Where the camera is in the world.
    vec2 pixel;   // One over the frame's width and height.

    vec3 ambient_above;
    float rain_extinction; // For each metre.
    vec3 ambient_below;
    float fog_exponent;  // The logarithm of its extinction per metre, at the camera's height.
    float fog_falloff;   // How much that falls for each metre up.
    float fog_start;     // In metres.
    int fog_color_count; // Of the terms below: a constant, and then a cosine and a sine for each harmonic.
    vec4 fog_colors[9];
    Wet wet;
} view;
