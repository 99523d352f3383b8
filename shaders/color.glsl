// Encodings of colour.

// The values of pc_texel_kind.
const int TEXELS_STRAIGHT = 0, TEXELS_PREMULTIPLIED = 1, TEXELS_ENCODED = 2;

const float HALF_MAX = 65504.0;

float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }
float min3(vec3 v) { return min(v.x, min(v.y, v.z)); }

// Luminance, for the sRGB primaries.
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// The transfer functions of IEC 61966-2-1. Encoding clips to 0 to 1. Its power law is a minimax rational function of
// the square root, which costs a third as much and is within 0.04 of an 8-bit step.
vec3 encode_srgb(vec3 linear) {
    const float knee = 0.0031308;
    linear = clamp(linear, 0.0, 1.0);
    vec3 s = sqrt(linear);
    vec3 curve = (-0.04348351 + s * (1.44550765 + s * (4.07078416 - 0.28615097 * s))) / (1.0 + 4.18735642 * s);
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(knee)));
}

vec3 decode_srgb(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

// Linear colour with straight alpha, from a texel of any kind.
vec4 straighten(vec4 texel, int kind) {
    if (kind != TEXELS_STRAIGHT) texel.rgb /= max(texel.a, 1e-6); // Where alpha is 0, so is the colour.
    if (kind == TEXELS_ENCODED) texel.rgb = decode_srgb(texel.rgb);
    return texel;
}
