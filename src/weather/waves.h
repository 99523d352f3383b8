// Waves on a row or a grid of columns between walls. Each column accelerates towards the mean of its neighbours:
//
//     d2h/dt2 = speed^2 d2/dx2 (h + load) - 2 damping dh/dt + 4 viscosity d2/dx2 dh/dt
//
// so a wave of wavenumber k loses height at the rate damping + 2 viscosity k^2. Every term moves liquid from one column
// to another, which keeps the volume.
#pragma once

#include <stdbool.h>
#include <stdint.h>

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

// The value at `share` of the way from wall to wall: straight between the columns' middles, and level beyond them.
float pc_columns_at(const float *values, uint32_t count, float share);
