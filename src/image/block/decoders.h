// Decoders of blocks, after the Khronos Data Format Specification. Any bytes at all are a block.
#pragma once

#include "image/blocks.h"
#include "image/pixel.h"

#include "base/error.h"

enum { PC_BLOCK_SIDE = 4, PC_BLOCK_PIXELS = PC_BLOCK_SIDE * PC_BLOCK_SIDE };

// The pixels of a block of 4x4, row by row. BC6H gives `light` and the others `bytes`.
typedef union pc_tile {
    pc_rgba8 bytes[PC_BLOCK_PIXELS];
    pc_rgba light[PC_BLOCK_PIXELS];
} pc_tile;

typedef void pc_block_decoder(const uint8_t *block, pc_tile *out);
pc_block_decoder pc_bc1_decode, pc_bc1_alpha_decode, pc_bc2_decode, pc_bc3_decode, pc_bc4_decode, pc_bc5_decode;
pc_block_decoder pc_bc6h_decode, pc_bc6h_signed_decode, pc_bc7_decode;
pc_block_decoder pc_etc2_decode, pc_etc2_cut_out_decode, pc_etc2_alpha_decode, pc_eac_r_decode, pc_eac_rg_decode;
pc_block_decoder pc_uastc_decode;

// Decodes `count` pictures that follow one another. `blocks` gives their size and pixel format, and points to them.
bool pc_blocks_decode(pc_block_format format, const pc_pixels *blocks, uint32_t count, void *out, pc_error *err);
// The same for blocks of 4x4 pixels in `block_size` bytes.
void pc_blocks_decode_with(pc_block_decoder *decode, size_t block_size, const pc_pixels *blocks, uint32_t count,
                           void *out);

// ETC1's change of brightness, by table (0 to 7) and by place from the darkest (0) to the brightest (3).
int32_t pc_etc_modifier(uint32_t table, uint32_t place);

static inline uint8_t pc_clamp_byte(int32_t value) { return (uint8_t)pc_min_i32(pc_max_i32(value, 0), UINT8_MAX); }
