// Filtering mixes clear texels with their neighbours, so black ones would show as a dark fringe.
#include "land/impostor/impostor.h"

enum { UNREACHED = UINT16_MAX };

typedef struct spreading {
    pc_cell cell;
    uint16_t *steps; // From each texel to the covered one whose colour it has.
} spreading;

static void take_if_nearer(const spreading *s, uint32_t x, uint32_t y, uint32_t from_x, uint32_t from_y) {
    uint32_t side = s->cell.side;
    if (from_x >= side || from_y >= side) return; // A step below 0 has wrapped round.
    uint16_t *own = &s->steps[(size_t)y * side + x], other = s->steps[(size_t)from_y * side + from_x];
    if (other + 1 >= *own) return;
    *own = other + 1;
    pc_rgba8 color = *pc_cell_texel(s->cell, from_x, from_y);
    *pc_cell_texel(s->cell, x, y) = (pc_rgba8){color.r, color.g, color.b, 0};
}

// One sweep down and one up find the nearest by city blocks.
bool pc_cell_spread(const pc_allocator *allocator, pc_cell cell, pc_error *err) {
    const spreading s = {cell, pc_allocate(allocator, (size_t)cell.side * cell.side, sizeof *s.steps, err)};
    if (!s.steps) return false;
    for (uint32_t y = 0; y < cell.side; y++)
        for (uint32_t x = 0; x < cell.side; x++) {
            s.steps[(size_t)y * cell.side + x] = pc_cell_texel(cell, x, y)->a ? 0 : UNREACHED;
            take_if_nearer(&s, x, y, x - 1, y);
            take_if_nearer(&s, x, y, x, y - 1);
        }
    for (uint32_t y = cell.side; y-- > 0;)
        for (uint32_t x = cell.side; x-- > 0;) {
            take_if_nearer(&s, x, y, x + 1, y);
            take_if_nearer(&s, x, y, x, y + 1);
        }
    pc_release(allocator, s.steps);
    return true;
}
