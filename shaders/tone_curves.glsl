// Tone mappers: from unbounded linear light to linear light that a display can show. It needs color.glsl.

// The values of pc_tonemap.
const int TONEMAP_NEUTRAL = 0, TONEMAP_ACES = 1, TONEMAP_AGX = 2;

// The Khronos PBR Neutral specification. It takes away a dielectric's 4% reflection, so that a base colour under even
// white light comes out as itself, and compresses only what is brighter than the knee.
vec3 tonemap_neutral(vec3 color) {
    const float reflection = 0.04, knee = 0.8 - reflection, desaturation = 0.15;
    float low = min(min3(color), 2.0 * reflection);
    color -= low - low * low * (0.25 / reflection);
    float peak = max3(color);
    if (peak > knee) {
        float new_peak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
        color = mix(vec3(new_peak), color * (new_peak / peak), 1.0 / (desaturation * (peak - new_peak) + 1.0));
    }
    return color;
}

// Stephen Hill's fit of the ACES reference rendering and sRGB output transforms, with its two changes of primaries.
vec3 tonemap_aces(vec3 color) {
    const mat3 to_aces = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 to_srgb = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    const float gain = 1.0 / 0.6; // The usual lift, without which mid grey comes out at 0.11.
    vec3 v = to_aces * (color * gain);
    v = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081);
    return clamp(to_srgb * v, 0.0, 1.0);
}

// Troy Sobotka's AgX: primaries drawn inwards, 16.5 stops on a log scale, and a sigmoid, here as Benjamin Wrensch's
// polynomial. The sigmoid's result is encoded for a display with a gamma of 2.2.
vec3 tonemap_agx(vec3 color) {
    const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const mat3 outset =
        mat3(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
    const float lowest_stop = -12.47393, highest_stop = 4.026069, tiny = 1e-10; // `tiny` keeps logarithms finite.
    vec3 x = clamp((log2(max(inset * color, tiny)) - lowest_stop) / (highest_stop - lowest_stop), 0.0, 1.0);
    vec3 y = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(clamp(outset * y, tiny, 1.0), vec3(2.2));
}

vec3 tonemap(vec3 color, int curve) {
    if (curve == TONEMAP_NEUTRAL)
        color = tonemap_neutral(color);
    else if (curve == TONEMAP_ACES)
        color = tonemap_aces(color);
    else if (curve == TONEMAP_AGX)
        color = tonemap_agx(color);
    return color;
}
