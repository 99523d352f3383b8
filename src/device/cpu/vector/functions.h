// The functions of GLSL that take more than an instruction. Each reduces its argument to a narrow range and sums a
// Taylor series there, which keeps them within GLSL ES's precision for highp.
#pragma once

#include "device/cpu/vector/simd.h"

#define PC_LN_2 0.69314718055994531f

enum { PC_MANTISSA_BITS = 23, PC_EXPONENT_BIAS = 127 };

PC_INLINE vfloat vf_exp2(vfloat x) {
    const float a = PC_LN_2, a2 = a * a / 2, a3 = a2 * a / 3, a4 = a3 * a / 4, a5 = a4 * a / 5, a6 = a5 * a / 6;
    x = vf_clamp(x, vf(-PC_EXPONENT_BIAS), vf(PC_EXPONENT_BIAS + 1)); // The ends scale by exactly 0 and infinity.
    vint whole = vf_to_nearest_int(x);
    vfloat f = x - vi_to_float(whole), f2 = f * f;
    vfloat series = (1 + f * a) + f2 * ((a2 + f * a3) + f2 * ((a4 + f * a5) + f2 * a6));
    return series * (vfloat)((whole + PC_EXPONENT_BIAS) << PC_MANTISSA_BITS);
}

// Zero and less give minus infinity, so that pow(0, y) is 0.
PC_INLINE vfloat vf_log2(vfloat x) {
    const vint root_half = (vint)vf(0.70710678f);
    const float c = 2 / PC_LN_2;
    vint exponent = ((vint)x - root_half) >> PC_MANTISSA_BITS;
    vfloat mantissa = (vfloat)((vint)x - (exponent << PC_MANTISSA_BITS));
    vfloat t = (mantissa - 1) / (mantissa + 1), t2 = t * t; // ln(m) = 2 atanh(t)
    vfloat series = t * ((c + t2 * (c / 3)) + t2 * t2 * (c / 5 + t2 * (c / 7)));
    return vf_select(x > 0, vi_to_float(exponent) + series, vf(-INFINITY));
}

PC_INLINE vfloat vf_exp(vfloat x) { return vf_exp2(x * (1 / PC_LN_2)); }
PC_INLINE vfloat vf_log(vfloat x) { return vf_log2(x) * PC_LN_2; }

// sin(x - half_turns * pi), where that is within a quarter turn of zero, negated in the lanes where `odd` is odd.
PC_INLINE vfloat vf_reduced_sine(vfloat x, vfloat half_turns, vint odd) {
    // Pi in two parts. The first has so few bits that its multiples are exact.
    vfloat r = (x - half_turns * 3.140625f) - half_turns * 9.67653589793e-4f, r2 = r * r;
    vfloat tail = -1.0f / 5040 + r2 * (1.0f / 362880 - r2 * (1.0f / 39916800));
    return vf_flip(r + r * r2 * (-1.0f / 6 + r2 * (1.0f / 120 + r2 * tail)), odd << 31);
}

PC_INLINE vfloat vf_sin(vfloat x) {
    vint n = vf_to_nearest_int(x * (1 / PC_PI));
    return vf_reduced_sine(x, vi_to_float(n), n);
}

PC_INLINE vfloat vf_cos(vfloat x) {
    vint n = vf_to_nearest_int(x * (1 / PC_PI) + 0.5f);
    return vf_reduced_sine(x, vi_to_float(n) - 0.5f, n);
}

PC_INLINE vfloat vf_atan2(vfloat y, vfloat x) {
    const float tan_eighth_pi = 0.41421356f;
    vfloat across = vf_abs(x), up = vf_abs(y), small = vf_min(across, up), large = vf_max(across, up);
    vint turned = small > large * tan_eighth_pi; // Then measure from the diagonal.
    vfloat t = vf_keep((small - vf_keep(large, turned)) / (large + vf_keep(small, turned)), large > 0), t2 = t * t;
    vfloat tail = -1.0f / 7 + t2 * (1.0f / 9 + t2 * (-1.0f / 11 + t2 * (1.0f / 13)));
    vfloat angle = vf_keep(vf(PC_PI / 4), turned) + (t + t * t2 * (-1.0f / 3 + t2 * (1.0f / 5 + t2 * tail)));
    angle = vf_select(up > across, PC_PI / 2 - angle, angle);
    return vf_copy_sign(vf_select(x < 0, PC_PI - angle, angle), y);
}

// sqrt(1 - x^2). Past 1 it is 0 and not NaN, whose sign differs between processors and would reach an angle's.
PC_INLINE vfloat vf_other_leg(vfloat x) { return vf_sqrt(vf_max((1 - x) * (1 + x), vf(0))); }

PC_INLINE vfloat vf_smoothstep(vfloat low, vfloat high, vfloat x) {
    vfloat t = vf_saturate((x - low) / (high - low));
    return t * t * (3 - 2 * t);
}

PC_INLINE vint vf_to_unsigned(vfloat x) { return vi_select(x >= 0x1p31f, vf_to_int(x - 0x1p32f), vf_to_int(x)); }
PC_INLINE vfloat vi_unsigned_to_float(vint x) {
    return vi_to_float(vi_shift_down(x, 16)) * 0x1p16f + vi_to_float(x & 0xffff);
}

// Division by zero and INT32_MIN / -1 trap on x86, and a lane that is switched off may hold either.
PC_INLINE vint vi_divide_unsigned(vint a, vint b) { return (vint)((vuint)a / (vuint)(b - (b == 0))); }
PC_INLINE vint vi_divide(vint a, vint b) { return a / vi_select((b == 0) | ((b == -1) & (a == INT32_MIN)), vi(1), b); }

// The change from one pixel of a quad to the next, along the lane's own row or column.
PC_INLINE vfloat vf_ddx(vfloat v) { return SHUFFLE(v, v, 1, 1, 3, 3) - SHUFFLE(v, v, 0, 0, 2, 2); }
PC_INLINE vfloat vf_ddy(vfloat v) { return SHUFFLE(v, v, 2, 3, 2, 3) - SHUFFLE(v, v, 0, 1, 0, 1); }
