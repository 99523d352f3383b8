// What a grid of waves needs beyond the rule of waves.h. Places are in metres from the outer corner of its first cell,
// with x along a row and y from row to row.
#pragma once

#include "weather/waves.h"

#include <petrichor/maths.h>

typedef struct pc_wave_point {
    float height, speed;
    pc_vec2 slope;
} pc_wave_point;

// The sides of a grid that is part of a wider water: the low one and the high one, along x and then y.
typedef struct pc_open_sides {
    bool low[2], high[2];
} pc_open_sides;

// Gives the surface an upward `speed` at a place, over about `width`. A ring around that goes the other way.
void pc_wave_grid_push(const pc_waves *grid, pc_vec2 place, float width, float speed);
// Damps the waves near the open sides for `seconds`, so that they leave and do not come back.
void pc_wave_grid_absorb(const pc_waves *grid, pc_open_sides open, float wave_speed, float seconds);
// Moves the grid by whole cells under its waves. What it newly covers is at rest.
void pc_wave_grid_slide(const pc_waves *grid, int32_t columns, int32_t rows);

pc_wave_point pc_wave_grid_cell(const pc_waves *grid, uint32_t column, uint32_t row);
// Bilinear between the cells' middles, and level beyond them.
pc_wave_point pc_wave_grid_at(const pc_waves *grid, pc_vec2 place);
