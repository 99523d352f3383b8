// Whole pictures of blocks.
#include "image/block/astc.h"
#include "image/block/decoders.h"

#include <string.h>

// Returns the block after its last.
static const uint8_t *decode_picture(pc_block_decoder *decode, size_t block_size, const pc_pixels *blocks,
                                     uint8_t *out) {
    const uint8_t *block = blocks->data;
    const size_t pixel = pc_pixel_size(blocks->format);
    for (uint32_t top = 0; top < blocks->height; top += PC_BLOCK_SIDE)
        for (uint32_t left = 0; left < blocks->width; left += PC_BLOCK_SIDE, block += block_size) {
            pc_tile tile;
            decode(block, &tile);
            size_t row_size = pc_min_u32(blocks->width - left, PC_BLOCK_SIDE) * pixel;
            for (size_t y = 0; y < pc_min_u32(blocks->height - top, PC_BLOCK_SIDE); y++)
                memcpy(out + ((top + y) * blocks->width + left) * pixel,
                       (const uint8_t *)&tile + y * PC_BLOCK_SIDE * pixel, row_size);
        }
    return block;
}

void pc_blocks_decode_with(pc_block_decoder *decode, size_t block_size, const pc_pixels *blocks, uint32_t count,
                           void *out) {
    const size_t size = (size_t)blocks->width * blocks->height * pc_pixel_size(blocks->format);
    pc_pixels next = *blocks;
    for (size_t i = 0; i < count; i++) next.data = decode_picture(decode, block_size, &next, (uint8_t *)out + i * size);
}

static bool decode_astc(pc_block_format format, const pc_pixels *blocks, uint32_t count, void *out, pc_error *err) {
    const pc_block_info *info = pc_block_describe(format);
    size_t size = pc_blocks_size(format, blocks->width, blocks->height);
    pc_error_code code = pc_astc_decode(info->width, info->height, blocks, size, count, out);
    if (code == PC_OK) return true;
    if (code == PC_ERROR_MEMORY) return pc_fail(err, code, "out of memory while decoding %s", info->name);
    return pc_fail(err, code,
                   "its blocks are %s, and decoding them needs libastcenc, which this build lacks or "
                   "which does not run on this processor",
                   info->name);
}

bool pc_blocks_decode(pc_block_format format, const pc_pixels *blocks, uint32_t count, void *out, pc_error *err) {
    static pc_block_decoder *const decoders[PC_BLOCKS_ASTC_4X4] = {
        [PC_BLOCKS_BC1] = pc_bc1_decode,
        [PC_BLOCKS_BC1_ALPHA] = pc_bc1_alpha_decode,
        [PC_BLOCKS_BC2] = pc_bc2_decode,
        [PC_BLOCKS_BC3] = pc_bc3_decode,
        [PC_BLOCKS_BC4] = pc_bc4_decode,
        [PC_BLOCKS_BC5] = pc_bc5_decode,
        [PC_BLOCKS_BC6H] = pc_bc6h_decode,
        [PC_BLOCKS_BC6H_SIGNED] = pc_bc6h_signed_decode,
        [PC_BLOCKS_BC7] = pc_bc7_decode,
        [PC_BLOCKS_ETC2] = pc_etc2_decode,
        [PC_BLOCKS_ETC2_CUT_OUT] = pc_etc2_cut_out_decode,
        [PC_BLOCKS_ETC2_ALPHA] = pc_etc2_alpha_decode,
        [PC_BLOCKS_EAC_R] = pc_eac_r_decode,
        [PC_BLOCKS_EAC_RG] = pc_eac_rg_decode,
    };
    const pc_block_info *info = pc_block_describe(format);
    if ((info->content == PC_HOLDS_LIGHT) != (blocks->format == PC_PIXEL_FLOAT))
        return pc_fail(err, PC_ERROR_FORMAT, "%s blocks do not decode to the picture's pixel format", info->name);
    if (info->family == PC_FAMILY_ASTC) return decode_astc(format, blocks, count, out, err);
    pc_blocks_decode_with(decoders[format], info->size, blocks, count, out);
    return true;
}
