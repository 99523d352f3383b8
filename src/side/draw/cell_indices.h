// Gives each cell of a draw that is cut by its lamps only the triangles that touch it. Otherwise every cell would
// transform all the draw's vertices again.
#pragma once

#include "side/draw/lamps.h"

typedef struct pc_cell_indices {
    pc_index_range *ranges; // One for each cell, or NULL where every cell draws it all.
    uint32_t *indices;      // In the arena, until pc_append_cell_indices() has moved them.
    uint32_t cell_count, index_count;
} pc_cell_indices;

// `lit` is as pc_draw_with_lamps() will get it. The triangles keep their order.
bool pc_sort_into_cells(pc_lit_draw *lit, const pc_drawing *drawing, pc_cell_indices *out, pc_error *err);
// Puts those of all the drawing's draws after its own indices, and points their ranges there.
bool pc_append_cell_indices(pc_arena *arena, pc_cell_indices *sorted, pc_drawing *drawing, pc_error *err);
