// Gives a draw the lamps that reach it. A uniform list is far cheaper to read than a list for each pixel, so where
// there are many, the draw is cut into rectangles that each get their own. That puts no limit on their number.
#pragma once

#include "side/draw/picture.h"

enum { PC_LAMPS_IN_A_LIST = 32 };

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
} pc_lit_draw;

void pc_draw_with_lamps(pc_lit_draw *lit);
