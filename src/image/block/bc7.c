// BC7: eight modes that share 128 bits out differently between subsets, ends and weights.
#include "image/block/bptc.h"

enum { ALPHA = 3, MAX_ENDS = 6 };

// All but the first are counts of bits.
typedef struct mode {
    uint8_t subsets, pattern, rotation, swap, color, alpha;
    uint8_t low_by_end, low_by_subset; // One more low bit, which all channels share.
    uint8_t weight, second_weight;
} mode;

static const mode modes[] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

static void take_ends(pc_bits *bits, const mode *m, uint8_t ends[MAX_ENDS][4]) {
    const uint32_t count = 2u * m->subsets, extra = m->low_by_end | m->low_by_subset;
    const uint32_t widths[4] = {m->color, m->color, m->color, m->alpha};
    for (uint32_t channel = 0; channel < 4; channel++)
        for (uint32_t end = 0; end < count; end++) ends[end][channel] = (uint8_t)pc_bits_take(bits, widths[channel]);
    for (uint32_t end = 0, low = 0; end < count; end++) {
        if (m->low_by_end || end % 2 == 0) low = pc_bits_take(bits, extra);
        for (uint32_t channel = 0; channel < 4; channel++) {
            uint32_t value = (uint32_t)ends[end][channel] << extra | low;
            ends[end][channel] =
                widths[channel] ? (uint8_t)pc_bits_widen(value, widths[channel] + extra, 8) : UINT8_MAX;
        }
    }
}

void pc_bc7_decode(const uint8_t *block, pc_tile *out) {
    if (block[0] == 0) { // No mode: reserved, and transparent.
        memset(out->bytes, 0, sizeof out->bytes);
        return;
    }
    const size_t number = (size_t)__builtin_ctz(block[0]);
    const mode *m = &modes[number];
    pc_bits bits = {{block, PC_BPTC_SIZE}, number + 1};
    const pc_bptc_pattern pattern = pc_bptc_pattern_of(m->subsets, pc_bits_take(&bits, m->pattern));
    const uint32_t rotation = pc_bits_take(&bits, m->rotation), swap = pc_bits_take(&bits, m->swap);
    uint8_t ends[MAX_ENDS][4] = {0}, weights[2][PC_BLOCK_PIXELS];
    take_ends(&bits, m, ends);
    pc_bptc_take_weights(&bits, m->weight, pattern.anchors, weights[0]);
    if (m->second_weight) pc_bptc_take_weights(&bits, m->second_weight, pattern.anchors, weights[1]);
    const uint8_t *of_color = weights[swap], *of_alpha = weights[m->second_weight && !swap];

    uint32_t source[4] = {0, 1, 2, ALPHA}; // A rotation gives alpha's own weights to one of the colours.
    if (rotation) source[rotation - 1] = ALPHA, source[ALPHA] = rotation - 1;
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) {
        const size_t first = (size_t)2 * pattern.subsets[i];
        uint8_t mixed[4];
        for (uint32_t c = 0; c < 4; c++)
            mixed[c] = (uint8_t)pc_bptc_mix(ends[first][c], ends[first + 1][c], c == ALPHA ? of_alpha[i] : of_color[i]);
        out->bytes[i] = (pc_rgba8){mixed[source[0]], mixed[source[1]], mixed[source[2]], mixed[source[3]]};
    }
}
