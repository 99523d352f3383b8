// Exponential decay, from functions that give the same bits everywhere.
#pragma once

#include "base/scalar.h"

#define PC_LOG2_E 1.44269504088896340736f

static inline float pc_exp(float x) { return pc_exp2(x * PC_LOG2_E); }

// 1 - exp(-x). A slow decay over one step is lost in the rounding of a float near 1, so small values use the series.
static inline double pc_decayed(double x) {
    return x < 0.03 ? x * (1 - x / 2 * (1 - x / 3 * (1 - x / 4))) : 1 - (double)pc_exp((float)-x);
}
