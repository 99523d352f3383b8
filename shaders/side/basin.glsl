// One basin. Lengths are in metres, with x measured from the camera.
layout(std140, set = 0, binding = 2) uniform Basin {
    vec4 quad;       // Two corners, in clip space.
    vec4 to_place;   // From a pixel: a scale, then an offset.
    vec4 box;        // Left, bottom, right, and the level at rest.
    vec4 inside;     // The first and the last pixel centres that are wholly between its walls, and in the frame.
    vec4 to_wave;    // From x to the wave map's u: a scale and an offset; then the last u, and its v.
    vec3 color;
    float z;
    vec3 extinction; // In stops a metre.
    float refraction;
    vec3 glow;
    float crust;     // From 0 for a runny liquid to 1 for a thick one.
    vec2 texel;      // Of the frame.
} basin;
