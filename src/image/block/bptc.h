// What BC6H and BC7 share. A pattern splits a block into subsets, each with two ends of its own.
#pragma once

#include "image/block/bits.h"
#include "image/block/decoders.h"

enum { PC_BPTC_SIZE = 16 };

typedef struct pc_bptc_pattern {
    uint8_t subsets[PC_BLOCK_PIXELS];
    uint32_t anchors; // A bit for each pixel whose weight is stored without its top bit, which is 0.
} pc_bptc_pattern;

pc_bptc_pattern pc_bptc_pattern_of(uint32_t subset_count, uint32_t number);
// Reads 16 weights of 2 to 4 bits, and gives each from 0 to 64.
void pc_bptc_take_weights(pc_bits *bits, uint32_t width, uint32_t anchored, uint8_t out[PC_BLOCK_PIXELS]);

static inline int32_t pc_bptc_mix(int32_t from, int32_t to, int32_t weight) {
    return (from * (64 - weight) + to * weight + 32) >> 6;
}
