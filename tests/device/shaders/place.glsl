layout(std140, set = 0, binding = 0) uniform Place {
    vec4 scale, shift; // Applied to the position in clip space.
    vec4 tint;
    float point_size;
} place;
