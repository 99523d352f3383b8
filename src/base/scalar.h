// Functions of one number that give the same bits on every system, which libm's do not. Of libm, only the
// operations that IEEE 754 defines exactly are used in the library: sqrt, floor, fabs and their like.
#pragma once

#include <math.h>
#include <stdint.h>

#define PC_PI 3.14159265358979323846f

// Each is within a unit in the last place of the true value.
float pc_sin(float angle);
float pc_cos(float angle);
float pc_tan(float angle);
float pc_atan2(float y, float x);
float pc_acos(float x); // Clamps x to -1..1.
float pc_exp2(float x);
float pc_log2(float x);
float pc_pow(float base, float exponent); // For a base of 0 or more.

// The transfer functions of IEC 61966-2-1.
float pc_srgb_to_linear(float encoded);
float pc_linear_to_srgb(float linear);

// IEEE 754 binary16, rounding to the nearest and ties to even.
uint16_t pc_float_to_half(float value);
float pc_half_to_float(uint16_t half);

// With a NaN on either side, these give `b`.
static inline float pc_min(float a, float b) { return a < b ? a : b; }
static inline float pc_max(float a, float b) { return a > b ? a : b; }
static inline float pc_clamp(float x, float low, float high) { return pc_min(pc_max(x, low), high); }
static inline float pc_mix(float a, float b, float t) { return a + (b - a) * t; }

static inline int32_t pc_min_i32(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t pc_max_i32(int32_t a, int32_t b) { return a > b ? a : b; }
static inline uint32_t pc_min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t pc_max_u32(uint32_t a, uint32_t b) { return a > b ? a : b; }
