// The halos' pictures hold in alpha the nearness of what each texel sees. It is even across a plane, as depth is.

float nearness_of(float stored_depth) { return 1.0 - stored_depth; }

// From 1 for two points of one surface, to nearly 0 across an edge.
float likeness(float a, float b) {
    const float tolerance = 0.12, least = 1e-4; // The second is about the least that a 16-bit float holds.
    float gap = (a - b) / (tolerance * max(a, b) + least);
    gap *= gap;
    return 1.0 / (1.0 + gap * gap);
}
