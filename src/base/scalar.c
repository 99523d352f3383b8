// Each function reduces its argument to a narrow range and sums a Taylor series in double precision, with enough
// terms that the error is far below a float's last place.
#include "base/scalar.h"

#include <string.h>

static const double PI = 3.14159265358979323846, LN_2 = 0.69314718055994530942;

// c[0] + c[1] x + c[2] x^2 + ...
#define POLYNOMIAL(x, c) polynomial(x, c, sizeof(c) / sizeof((c)[0]))
static inline double polynomial(double x, const double *coefficients, int count) {
    double sum = coefficients[--count];
#pragma GCC unroll 16
    while (count > 0) sum = sum * x + coefficients[--count];
    return sum;
}

// The sum of x^n / (2n + 1), which both atan and atanh are made from.
static double odd_series(double x) {
    static const double terms[] = {1,        1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9, 1.0 / 11,
                                   1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};
    return POLYNOMIAL(x, terms);
}

// sin(angle + quarters * pi / 2)
static double shifted_sine(double angle, int quarters) {
    static const double sine[] = {1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800};
    static const double cosine[] = {1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800};
    if (!isfinite(angle)) return NAN;
    if (fabs(angle) > 1e9) angle = fmod(angle, 2 * PI); // Keeps the count of quarter turns within an int.
    double nearest = floor(angle * (2 / PI) + 0.5), x = angle - nearest * (PI / 2);
    unsigned quadrant = (unsigned)((int)nearest + quarters);
    // Summing both series is quicker than a branch on the quadrant, which cannot be foreseen.
    const double s = x * POLYNOMIAL(x * x, sine), c = POLYNOMIAL(x * x, cosine), by_quadrant[] = {s, c, -s, -c};
    return by_quadrant[quadrant % 4];
}

float pc_sin(float angle) { return (float)shifted_sine(angle, 0); }
float pc_cos(float angle) { return (float)shifted_sine(angle, 1); }
float pc_tan(float angle) { return (float)(shifted_sine(angle, 0) / shifted_sine(angle, 1)); }

static double angle_of(double y, double x) {
    const double tan_eighth_pi = 0.41421356237309503;
    double across = fabs(x), up = fabs(y), t = across == up ? up > 0 : up < across ? up / across : across / up;
    double angle = t > tan_eighth_pi ? PI / 4 : 0;
    if (t > tan_eighth_pi) t = (t - 1) / (t + 1);
    angle += t * odd_series(-t * t);
    if (up > across) angle = PI / 2 - angle;
    return copysign(x < 0 ? PI - angle : angle, y);
}

float pc_atan2(float y, float x) { return (float)angle_of(y, x); }

float pc_acos(float x) {
    double cosine = pc_clamp(x, -1, 1);
    return (float)angle_of(sqrt(1 - cosine * cosine), cosine);
}

static double power_of_two(double x) {
    static const double exponential[] = {1,         1,         1.0 / 2,    1.0 / 6,     1.0 / 24,
                                         1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880};
    const double beyond_floats = 200;
    if (!(fabs(x) < beyond_floats)) return x < 0 ? 0 : x * INFINITY;
    double whole = floor(x + 0.5);
    return ldexp(POLYNOMIAL((x - whole) * LN_2, exponential), (int)whole);
}

static double logarithm(double x) {
    const double root_half = 0.70710678118654752;
    if (!(x > 0) || isinf(x)) return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int exponent = 0;
    double mantissa = frexp(x, &exponent);
    if (mantissa < root_half) {
        mantissa *= 2;
        exponent--;
    }
    double t = (mantissa - 1) / (mantissa + 1); // ln(m) = 2 atanh(t)
    return exponent + 2 / LN_2 * t * odd_series(t * t);
}

float pc_exp2(float x) { return (float)power_of_two(x); }
float pc_log2(float x) { return (float)logarithm(x); }
float pc_pow(float base, float exponent) { return exponent == 0 ? 1 : (float)power_of_two(exponent * logarithm(base)); }

float pc_srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : (float)power_of_two(2.4 * logarithm((encoded + 0.055) / 1.055));
}

float pc_linear_to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : (float)(1.055 * power_of_two(logarithm(linear) / 2.4) - 0.055);
}

enum {
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_SMALLEST_NORMAL = 0x0400,
    DROPPED_BITS = 13,                 // A float's mantissa is this much longer.
    BIAS_DIFFERENCE = (127 - 15) << 23 // Between the two exponents, in a float's position.
};

uint16_t pc_float_to_half(float value) {
    uint32_t bits = 0, sign = signbit(value) ? 0x8000 : 0;
    float size = fabsf(value);
    if (!(size < 0x1p16f)) return (uint16_t)(sign | (isnan(value) ? HALF_NAN : HALF_INFINITY));
    if (size < 0x1p-14f) return (uint16_t)(sign | (uint32_t)rintf(size * 0x1p24f));
    memcpy(&bits, &size, sizeof bits);
    uint32_t rounding = (1u << (DROPPED_BITS - 1)) - 1 + (bits >> DROPPED_BITS & 1);
    return (uint16_t)(sign | (bits - BIAS_DIFFERENCE + rounding) >> DROPPED_BITS);
}

float pc_half_to_float(uint16_t half) {
    uint32_t magnitude = half & 0x7fffu, bits = (magnitude << DROPPED_BITS) + BIAS_DIFFERENCE;
    float size = 0;
    memcpy(&size, &bits, sizeof size);
    if (magnitude < HALF_SMALLEST_NORMAL) size = (float)magnitude * 0x1p-24f;
    if (magnitude >= HALF_INFINITY) size = magnitude == HALF_INFINITY ? INFINITY : NAN;
    return half & 0x8000 ? -size : size;
}
