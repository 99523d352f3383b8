// What a lens, a colourist and a film do to a picture. It is part of tonemap.frag.

layout(constant_id = 9) const bool has_aberration = false;
layout(constant_id = 10) const bool has_vignette = false;
layout(constant_id = 11) const bool is_balanced = false;
layout(constant_id = 12) const bool has_contrast = false;
layout(constant_id = 13) const bool is_lifted = false;
layout(constant_id = 14) const bool has_table = false;
layout(constant_id = 15) const bool has_grain = false;
layout(constant_id = 16) const bool dithers = false;

layout(set = 1, binding = 3) uniform sampler2D table;

vec2 from_middle() { return picture_pixel() * post.inverse_size - 0.5; }

// From 0 in the middle of the picture to 1 in its corners, as the square of the distance.
float cornerness() { return 2.0 * dot(from_middle(), from_middle()); }

vec4 magnified(float factor) {
    return textureLod(frame, (0.5 + from_middle() / factor - post.corner * post.inverse_size) * post.frames_in_picture, 0.0);
}

// The lens magnifies red more than green, and blue less.
vec4 with_aberration(vec4 color) {
    vec4 red = magnified(1.0 + post.aberration);
    vec4 blue = magnified(1.0 - post.aberration);
    return vec4(red.r, color.g, blue.b, max(color.a, max(red.a, blue.a)));
}

vec3 grade_light(vec3 light) {
    const float middle_grey = 0.18;
    if (has_vignette) {
        float to_corner = cornerness();
        light *= 1.0 - post.vignette * to_corner * to_corner * (3.0 - 2.0 * to_corner);
    }
    if (is_balanced) {
        light *= post.balance;
        light = max(mix(vec3(luminance(light)), light, post.saturation), 0.0);
    }
    if (has_contrast) light = min(middle_grey * pow(max(light / middle_grey, 1e-9), vec3(post.contrast)), HALF_MAX);
    return light;
}

// The table is a strip of squares, one for each level of blue.
vec3 look_up(vec3 color) {
    float side = post.table_side;
    vec3 place = encode_srgb(color) * (side - 1.0);
    float square = min(floor(place.b), side - 2.0);
    vec2 at = (vec2(place.r + square * side, place.g) + 0.5) / vec2(side * side, side);
    color = mix(textureLod(table, at, 0.0).rgb, textureLod(table, at + vec2(1.0 / side, 0.0), 0.0).rgb, place.b - square);
    return post.table_is_encoded != 0 ? decode_srgb(color) : color;
}

vec3 grade_picture(vec3 color) {
    if (is_lifted) color += post.lift * max(1.0 - color, 0.0);
    if (has_table) color = look_up(color);
    return color;
}

// From -1 to 1, with a triangular distribution: the sum of the two halves of a hash of the pixel.
float speckle(uint seed) {
    uint bits = (uint(picture_pixel().x) + (uint(picture_pixel().y) << 16)) ^ seed;
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    bits ^= bits >> 16;
    return float(int((bits >> 16) + (bits & 0xffffu))) / 65535.0 - 1.0;
}

// Film shows its grain most in the mid-tones, and not at all in black or white.
vec3 with_grain(vec3 encoded) {
    const float unit_deviation = 2.449; // One over that of speckle().
    if (has_grain) {
        float level = luminance(encoded);
        encoded += post.grain * unit_deviation * speckle(post.grain_seed) * 4.0 * level * (1.0 - level);
    }
    if (dithers) encoded += speckle(0u) / 255.0;
    return clamp(encoded, 0.0, 1.0);
}
