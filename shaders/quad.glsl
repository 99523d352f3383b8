layout(std140, set = 0, binding = 0) uniform Quad {
    vec4 corners, uvs; // The top left, then the bottom right.
    vec4 color;
    int texel_kind;
} quad;
