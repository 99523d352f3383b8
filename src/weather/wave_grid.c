#include "weather/wave_grid.h"

#include "weather/decay.h"

#include <string.h>

// 1 in the middle, negative from 0.45 of the radius, and smoothly 0 at the rim. Its integral over the disc is 0.
static float push_profile(float radius_squared) {
    float window = pc_max(1 - radius_squared, 0);
    return window * window * window * (1 - 5 * radius_squared);
}

static uint32_t cell_within(float cell, uint32_t count) { return (uint32_t)pc_clamp(cell, 0, (float)(count - 1)); }

// Cells and walls cut the profile unevenly, so the ring is scaled to take exactly what the middle gives.
void pc_wave_grid_push(const pc_waves *grid, pc_vec2 place, float width, float speed) {
    const float radii_a_width = 1.1f, fewest_cells = 4;
    const float narrower_side = (float)pc_min_u32(grid->count, grid->rows);
    const float radius = pc_min(pc_max(radii_a_width * width / grid->spacing, fewest_cells), narrower_side);
    const pc_vec2 middle = {place.x / grid->spacing, place.y / grid->spacing};
    const uint32_t left = cell_within(middle.x - radius, grid->count),
                   right = cell_within(middle.x + radius, grid->count);
    const uint32_t top = cell_within(middle.y - radius, grid->rows),
                   bottom = cell_within(middle.y + radius, grid->rows);
    float given = 0, taken = 0;
    for (uint32_t row = top; row <= bottom; row++)
        for (uint32_t column = left; column <= right; column++) {
            float x = ((float)column + 0.5f - middle.x) / radius, y = ((float)row + 0.5f - middle.y) / radius;
            float share = grid->scratch[row * grid->count + column] = push_profile(x * x + y * y);
            given += pc_max(share, 0), taken += pc_max(-share, 0);
        }
    for (uint32_t row = top; taken > 0 && row <= bottom; row++)
        for (uint32_t i = row * grid->count + left; i <= row * grid->count + right; i++)
            grid->speeds[i] += speed * grid->scratch[i] * (grid->scratch[i] < 0 ? given / taken : 1);
}

// The share of a wave that a cell keeps. The rate rises gently over an eighth of the grid, as a sudden one would
// reflect.
static float kept_at(uint32_t cell, uint32_t count, bool low_is_open, bool high_is_open, float cells_crossed) {
    const float band = (float)count / 8, exponent_across_band = 4;
    float into = 0;
    if (low_is_open) into = pc_max(1 - (float)cell / band, into);
    if (high_is_open) into = pc_max(1 - (float)(count - 1 - cell) / band, into);
    return into > 0 ? pc_exp(-3 * exponent_across_band * into * into * cells_crossed / band) : 1;
}

void pc_wave_grid_absorb(const pc_waves *grid, pc_open_sides open, float wave_speed, float seconds) {
    if (!(open.low[0] || open.low[1] || open.high[0] || open.high[1])) return;
    const float crossed = wave_speed * seconds / grid->spacing;
    float *along_row = grid->scratch;
    for (uint32_t i = 0; i < grid->count; i++)
        along_row[i] = kept_at(i, grid->count, open.low[0], open.high[0], crossed);
    for (uint32_t row = 0; row < grid->rows; row++) {
        const float kept = kept_at(row, grid->rows, open.low[1], open.high[1], crossed);
        float *heights = grid->heights + (size_t)row * grid->count, *speeds = grid->speeds + (size_t)row * grid->count;
        for (uint32_t i = 0; i < grid->count; i++) heights[i] *= kept * along_row[i], speeds[i] *= kept * along_row[i];
    }
}

static void slide(const pc_waves *grid, float *values, int64_t columns, int64_t rows) {
    memcpy(grid->scratch, values, pc_waves_total(grid) * sizeof *values);
    for (int64_t row = rows; row < rows + grid->rows; row++)
        for (int64_t column = columns; column < columns + grid->count; column++) {
            bool was_covered = row >= 0 && row < grid->rows && column >= 0 && column < grid->count;
            *values++ = was_covered ? grid->scratch[row * grid->count + column] : 0;
        }
}

void pc_wave_grid_slide(const pc_waves *grid, int32_t columns, int32_t rows) {
    slide(grid, grid->heights, columns, rows);
    slide(grid, grid->speeds, columns, rows);
}

pc_wave_point pc_wave_grid_cell(const pc_waves *grid, uint32_t column, uint32_t row) {
    const size_t index = (size_t)row * grid->count + column;
    const float *own = grid->heights + index, per_metre = 0.5f / grid->spacing;
    const float left = column ? own[-1] : *own, right = column + 1 < grid->count ? own[1] : *own;
    const float before = row ? *(own - grid->count) : *own, after = row + 1 < grid->rows ? own[grid->count] : *own;
    return (pc_wave_point){*own, grid->speeds[index], {(right - left) * per_metre, (after - before) * per_metre}};
}

static pc_wave_point between(pc_wave_point a, pc_wave_point b, float share) {
    return (pc_wave_point){pc_mix(a.height, b.height, share),
                           pc_mix(a.speed, b.speed, share),
                           {pc_mix(a.slope.x, b.slope.x, share), pc_mix(a.slope.y, b.slope.y, share)}};
}

pc_wave_point pc_wave_grid_at(const pc_waves *grid, pc_vec2 place) {
    const float x = pc_clamp(place.x / grid->spacing - 0.5f, 0, (float)(grid->count - 1));
    const float y = pc_clamp(place.y / grid->spacing - 0.5f, 0, (float)(grid->rows - 1));
    const uint32_t left = (uint32_t)x, right = pc_min_u32(left + 1, grid->count - 1);
    const uint32_t top = (uint32_t)y, bottom = pc_min_u32(top + 1, grid->rows - 1);
    const float across = x - (float)left;
    return between(between(pc_wave_grid_cell(grid, left, top), pc_wave_grid_cell(grid, right, top), across),
                   between(pc_wave_grid_cell(grid, left, bottom), pc_wave_grid_cell(grid, right, bottom), across),
                   y - (float)top);
}
