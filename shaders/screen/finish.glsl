// A bumped normal and a roughness in 32 bits: 12 for each axis of the unfolded octahedron, which has +Y in the middle
// so that a level floor is exact, and 8 for the roughness.

const float FINISH_STEPS = 2047.0;

vec2 fold_octahedron(vec2 v) { return (1.0 - abs(v.yx)) * vec2(v.x < 0.0 ? -1.0 : 1.0, v.y < 0.0 ? -1.0 : 1.0); }

uint pack_finish(vec3 normal, float roughness) {
    vec2 flat_normal = normal.xz / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-6);
    if (normal.y < 0.0) flat_normal = fold_octahedron(flat_normal);
    uvec2 steps = uvec2((flat_normal + 1.0) * FINISH_STEPS + 0.5);
    return steps.x << 20 | steps.y << 8 | uint(clamp(roughness, 0.0, 1.0) * 255.0 + 0.5);
}

float finish_roughness(uint finish) { return float(finish & 255u) / 255.0; }

vec3 finish_normal(uint finish) {
    vec2 flat_normal = vec2(finish >> 20, finish >> 8 & 4095u) / FINISH_STEPS - 1.0;
    float up = 1.0 - abs(flat_normal.x) - abs(flat_normal.y);
    if (up < 0.0) flat_normal = fold_octahedron(flat_normal);
    return normalize(vec3(flat_normal.x, up, flat_normal.y));
}
