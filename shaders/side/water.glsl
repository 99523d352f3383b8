layout(std140, set = 0, binding = 2) uniform Water {
    vec4 to_mirror;   // From a pixel to the mirror's uv: a scale, then an offset.
    vec2 scale;       // The ground's scale at row 0, and its growth with each row.
    vec2 focus;       // The column of the camera's x, and the metres in a pixel.
    float far;        // From the eye's foot to the street line.
    float rise;       // The eye's height over that distance.
    float z;          // In clip space.
    float bend;       // The pixels by which a slope of 1 moves the mirror.
    float smear;      // The deviation at roughness 1, in the mirror's texels.
    int to_map_row;   // Added to a row of the frame.
} water;
