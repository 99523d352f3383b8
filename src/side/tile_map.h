// The cells of a tile map as a grid, for those who trace its border.
#pragma once

#include <petrichor/element.h>

// A cell, counted from the bottom left, or the way from one cell to another.
typedef struct pc_tile {
    int64_t x, y;
} pc_tile;

static inline pc_tile pc_tile_add(pc_tile a, pc_tile b) { return (pc_tile){a.x + b.x, a.y + b.y}; }
static inline pc_tile pc_tile_subtract(pc_tile a, pc_tile b) { return (pc_tile){a.x - b.x, a.y - b.y}; }

static inline uint32_t pc_tiles_rows(const pc_tiles *tiles) { return tiles->count / tiles->columns; }

// The size of a whole map.
static inline pc_vec2 pc_tiles_size(const pc_tiles *tiles, pc_vec2 tile_size) {
    return (pc_vec2){tile_size.x * (float)tiles->columns, tile_size.y * (float)pc_tiles_rows(tiles)};
}

// All that is outside the map is empty.
static inline bool pc_tile_is_filled(const pc_tiles *tiles, pc_tile at) {
    int64_t rows = pc_tiles_rows(tiles);
    return at.x >= 0 && at.x < tiles->columns && at.y >= 0 && at.y < rows
           && tiles->cells[(rows - 1 - at.y) * tiles->columns + at.x] >= 0;
}

// Whether the side of a cell that faces `out` is part of the border.
static inline bool pc_tile_is_exposed(const pc_tiles *tiles, pc_tile at, pc_tile out) {
    return pc_tile_is_filled(tiles, at) && !pc_tile_is_filled(tiles, pc_tile_add(at, out));
}
