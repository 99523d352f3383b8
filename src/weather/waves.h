// Waves on a row or a grid of columns between walls. Each column accelerates towards the mean of its neighbours:
//
//     d2h/dt2 = speed^2 d2/dx2 (h + load) - 2 damping dh/dt + 4 viscosity d2/dx2 dh/dt
//
// so a wave of wavenumber k loses height at the rate damping + 2 viscosity k^2. Every term moves liquid from one column
// to another, which keeps the volume.
#pragma once

#include "base/scalar.h"

#include <stdbool.h>

typedef struct pc_wave_medium {
    float speed;     // Metres a second.
    float damping;   // 1/s.
    float viscosity; // Kinematic, in square metres a second.
} pc_wave_medium;

// The most columns that a wave crosses in a substep. Stability ends at 1 in a row, and at 0.707 on a grid.
#define PC_WAVE_COURANT 0.5f

// The caller owns the arrays, each of `count` numbers for each row.
typedef struct pc_waves {
    float *heights; // Above the level at rest.
    float *speeds;  // Upwards.
    float *scratch;
    uint32_t count;
    float spacing; // The width of a column.
    uint32_t rows; // Of a grid (wave_grid.h). 0 counts as 1.
} pc_waves;

static inline uint32_t pc_waves_total(const pc_waves *waves) { return waves->count * (waves->rows ? waves->rows : 1); }

// `load` is what presses on each column, in metres of the liquid, or NULL.
void pc_waves_advance(const pc_waves *waves, const pc_wave_medium *medium, const float *load, float seconds);
// Gives a row an upward `speed` at `x` from the left wall, over about `width`. Its neighbours go the other way.
void pc_waves_push(const pc_waves *waves, float x, float width, float speed);
// Scales them down to `most_height`, if they are higher. Stops them, and returns false, once they are too small to see.
bool pc_waves_limit(const pc_waves *waves, float most_height);

// In metres a second. A faster thing splashes no more.
#define PC_HARDEST_SPLASH 12.0f

// The upward speed that a thing gives the surface as it crosses at `speed`. It is less than the thing's own, which
// therefore stays in the liquid. Both shares are chosen by eye.
static inline float pc_splash_push(float speed) {
    const float going_in = 0.6f, coming_out = 0.35f;
    return speed * (speed < 0 ? going_in : coming_out);
}

// How much of such a push a surface takes where it already moves at `own`. A crowd that falls in at one place moves it
// no faster than its fastest would, and a thing narrower than a column moves only its share of that.
static inline float pc_waves_push_taken(const pc_waves *waves, float push, float own, float width) {
    return pc_clamp(push - own, pc_min(push, 0), pc_max(push, 0)) * pc_min(width / waves->spacing, 1);
}

// The value at `share` of the way from wall to wall: straight between the columns' middles, and level beyond them.
float pc_columns_at(const float *values, uint32_t count, float share);
