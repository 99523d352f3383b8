// The cells of a tile map as a grid, for those who trace its border.
#pragma once

#include <petrichor/element.h>

// A cell, counted from the bottom left, or the way from one cell to another.
typedef struct pc_map_cell {
    int64_t x, y;
} pc_map_cell;

static inline pc_map_cell pc_map_cell_add(pc_map_cell a, pc_map_cell b) { return (pc_map_cell){a.x + b.x, a.y + b.y}; }
static inline pc_map_cell pc_map_cell_subtract(pc_map_cell a, pc_map_cell b) {
    return (pc_map_cell){a.x - b.x, a.y - b.y};
}

static inline uint32_t pc_tiles_rows(const pc_tiles *tiles) { return tiles->count / tiles->columns; }

// The size of a whole map.
static inline pc_vec2 pc_tiles_size(const pc_tiles *tiles, pc_vec2 tile_size) {
    return (pc_vec2){tile_size.x * (float)tiles->columns, tile_size.y * (float)pc_tiles_rows(tiles)};
}

// All that is outside the map is empty.
static inline bool pc_map_cell_is_filled(const pc_tiles *tiles, pc_map_cell at) {
    int64_t rows = pc_tiles_rows(tiles);
    return at.x >= 0 && at.x < tiles->columns && at.y >= 0 && at.y < rows
           && tiles->cells[(rows - 1 - at.y) * tiles->columns + at.x] >= 0;
}

// Whether the side of a cell that faces `out` is part of the border.
static inline bool pc_map_cell_is_exposed(const pc_tiles *tiles, pc_map_cell at, pc_map_cell out) {
    return pc_map_cell_is_filled(tiles, at) && !pc_map_cell_is_filled(tiles, pc_map_cell_add(at, out));
}
