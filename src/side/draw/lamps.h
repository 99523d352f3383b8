// Gives a draw the lamps that reach it. A uniform list is far cheaper to read than a list for each pixel, so where
// there are many, the draw is cut into rectangles that each get their own. That puts no limit on their number.
#pragma once

#include "side/draw/picture.h"

enum { PC_LAMPS_IN_A_LIST = 32, PC_SMALLEST_CELL = 64 }; // Cells meet at multiples of the latter, in pixels.

typedef struct pc_index_range {
    uint32_t first, count;
} pc_index_range;

typedef struct pc_lamp_reach {
    pc_box box;
    const pc_shine *shine;
} pc_lamp_reach;

typedef struct pc_lit_draw {
    const pc_picture *picture;
    const pc_lens *lens;
    pc_lamp_reach *room; // For one entry a lamp.
    pc_draw draw;
    pc_device_pipeline *adding; // Blends, for lamps beyond those that one list holds.
    pc_extent extent;
    bool takes_light;
    const pc_index_range *ranges; // What each cell draws, or NULL for all of `draw`.
} pc_lit_draw;

void pc_draw_with_lamps(pc_lit_draw *lit);
// Counts the rectangles into which that would cut it, and writes them to `cells` unless it is NULL.
uint32_t pc_list_lamp_cells(pc_lit_draw *lit, pc_rect *cells);
