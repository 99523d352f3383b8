// BasisLZ's canonical Huffman codes.
#pragma once

#include "image/block/bits.h"

enum { PC_LONGEST_CODE = 16, PC_MAX_SYMBOLS = 1 << 14 };

typedef struct pc_huffman {
    uint16_t counts[PC_LONGEST_CODE + 1]; // Of the codes of each length.
    uint16_t symbols[PC_MAX_SYMBOLS];     // In the order of their codes.
} pc_huffman;

// False if the table makes no sense or is cut short.
bool pc_huffman_read(pc_bits *bits, pc_huffman *out);
// Bits that are no code give 0 and put `bits` past its end, where pc_bits_overran() finds them.
uint32_t pc_huffman_take(const pc_huffman *table, pc_bits *bits);
