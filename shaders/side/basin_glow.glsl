// The light that a liquid gives off. It needs frame.glsl, basin.glsl and noise_at().

// A point in a cell of a grid that repeats with the noise.
vec2 point_in_cell(ivec2 cell) {
    uint bits = (uint(cell.x) & 511u) * 0x9e3779b1u + uint(cell.y) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return vec2(float(bits >> 24u), float((bits >> 16u) & 255u)) / 256.0;
}

// How much farther the second nearest of those points is than the nearest: 0 on the cracks between their plates.
float from_crack(vec2 at) {
    vec2 corner = floor(at);
    float nearest = 8.0, second = 8.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 way = corner + vec2(x, y) + point_in_cell(ivec2(corner) + ivec2(x, y)) - at;
            float squared = dot(way, way);
            second = min(second, max(nearest, squared));
            nearest = min(nearest, squared);
        }
    }
    return sqrt(second) - sqrt(nearest);
}

// Plates of crust drift on the melt, and thin out where it wells up and near the surface. 1 is the melt's own heat.
float heat_through_crust(vec2 at, float under, vec3 swirl) {
    const vec2 plates_a_metre = vec2(2.0, 3.0);
    const float warp = 1.3, molten_depth = 0.22, coldest = 0.07;
    float grain = noise_at(at, vec2(176.0, 240.0), vec2(0.0, 1.0)).r;
    float crack = from_crack(at * plates_a_metre + swirl.xy * warp) + 0.14 * grain;
    float warmth = clamp(0.1 + 0.4 / (1.0 + under) + 1.6 * swirl.z, 0.0, 1.0) + 0.7 * exp2(-under / molten_depth);
    float width = 0.06 + 0.3 * warmth * warmth, open = width * width / (width * width + crack * crack);
    return mix(coldest + 0.3 * warmth * (0.6 + grain), 0.3 + 0.6 * warmth, open);
}

// A runny liquid is brightest under its surface and in the wisps that its currents draw out, and murky between them.
float heat_of_wisps(vec2 at, float under, vec3 swirl) {
    const float warp = 1.6, wisp_width = 0.07, bright_depth = 0.35;
    vec3 cloud = noise_at(at + swirl.xy * warp, vec2(9.0, 22.0), vec2(-1.0, -2.0));
    float wisp = wisp_width * wisp_width / (wisp_width * wisp_width + cloud.x * cloud.x);
    return 0.2 + 0.85 * exp2(-under / bright_depth) + (0.35 + wisp * max(0.45 + 1.5 * cloud.y, 0.0) + 0.5 * swirl.z) / (1.0 + 0.5 * under);
}

vec3 glow_at(vec2 at, float under) {
    vec3 swirl = noise_at(at, vec2(12.0, 20.0), vec2(1.0, -1.0));
    float heat = basin.crust < 1.0 ? heat_of_wisps(at, under, swirl) : 0.0;
    if (basin.crust > 0.0) heat = mix(heat, heat_through_crust(at, under, swirl), basin.crust);
    // What cools loses its weaker colours first, as embers redden.
    vec3 hue = basin.glow / max3(basin.glow);
    return basin.glow * (heat * heat) * mix(hue, vec3(1.0), mix(1.0, heat, basin.crust));
}
