// What the two stages of the quad shader share. src/frame/quads.c fills the block.

const int QUADS_IN_A_BATCH = 64;

layout(std140, set = 0, binding = 0) uniform Quads {
    vec4 corners[QUADS_IN_A_BATCH]; // The top left, then the bottom right.
    vec4 uvs[QUADS_IN_A_BATCH];
    vec4 colors[QUADS_IN_A_BATCH];
    vec4 shapes[QUADS_IN_A_BATCH]; // In pixels, half its size and its corners' radius; then 1 if it has the picture.
    int texel_kind;
} quads;
