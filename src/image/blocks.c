#include "image/blocks.h"

#include <assert.h>

#define ASTC(width, height) \
    { "ASTC " #width "x" #height, width, height, 16, PC_FAMILY_ASTC, PC_HOLDS_COLOR }

const pc_block_info *pc_block_describe(pc_block_format format) {
    // clang-format off
    static const pc_block_info formats[PC_BLOCK_FORMAT_COUNT] = {
        [PC_BLOCKS_NONE]         = {"no",                        1, 1,  0, 0,              PC_HOLDS_DATA},
        [PC_BLOCKS_BC1]          = {"BC1",                       4, 4,  8, PC_FAMILY_S3TC, PC_HOLDS_COLOR},
        [PC_BLOCKS_BC1_ALPHA]    = {"BC1 with alpha",            4, 4,  8, PC_FAMILY_S3TC, PC_HOLDS_COLOR},
        [PC_BLOCKS_BC2]          = {"BC2",                       4, 4, 16, PC_FAMILY_S3TC, PC_HOLDS_COLOR},
        [PC_BLOCKS_BC3]          = {"BC3",                       4, 4, 16, PC_FAMILY_S3TC, PC_HOLDS_COLOR},
        [PC_BLOCKS_BC4]          = {"BC4",                       4, 4,  8, PC_FAMILY_RGTC, PC_HOLDS_DATA},
        [PC_BLOCKS_BC5]          = {"BC5",                       4, 4, 16, PC_FAMILY_RGTC, PC_HOLDS_DATA},
        [PC_BLOCKS_BC6H]         = {"BC6H",                      4, 4, 16, PC_FAMILY_BPTC, PC_HOLDS_LIGHT},
        [PC_BLOCKS_BC6H_SIGNED]  = {"signed BC6H",               4, 4, 16, PC_FAMILY_BPTC, PC_HOLDS_LIGHT},
        [PC_BLOCKS_BC7]          = {"BC7",                       4, 4, 16, PC_FAMILY_BPTC, PC_HOLDS_COLOR},
        [PC_BLOCKS_ETC2]         = {"ETC2",                      4, 4,  8, PC_FAMILY_ETC2, PC_HOLDS_COLOR},
        [PC_BLOCKS_ETC2_CUT_OUT] = {"ETC2 with a bit of alpha",  4, 4,  8, PC_FAMILY_ETC2, PC_HOLDS_COLOR},
        [PC_BLOCKS_ETC2_ALPHA]   = {"ETC2 with alpha",           4, 4, 16, PC_FAMILY_ETC2, PC_HOLDS_COLOR},
        [PC_BLOCKS_EAC_R]        = {"EAC R11",                   4, 4,  8, PC_FAMILY_ETC2, PC_HOLDS_DATA},
        [PC_BLOCKS_EAC_RG]       = {"EAC RG11",                  4, 4, 16, PC_FAMILY_ETC2, PC_HOLDS_DATA},
        [PC_BLOCKS_ASTC_4X4]     = ASTC(4, 4), ASTC(5, 4), ASTC(5, 5), ASTC(6, 5), ASTC(6, 6), ASTC(8, 5), ASTC(8, 6),
            ASTC(8, 8), ASTC(10, 5), ASTC(10, 6), ASTC(10, 8), ASTC(10, 10), ASTC(12, 10), ASTC(12, 12),
    };
    // clang-format on
    assert((unsigned)format < PC_BLOCK_FORMAT_COUNT);
    return &formats[format];
}

size_t pc_blocks_size(pc_block_format format, uint32_t width, uint32_t height) {
    const pc_block_info *block = pc_block_describe(format);
    return (size_t)((width + block->width - 1) / block->width) * ((height + block->height - 1) / block->height)
           * block->size;
}

bool pc_blocks_suit(pc_block_format format, uint32_t width, uint32_t height, uint32_t families) {
    const pc_block_info *block = pc_block_describe(format);
    bool needs_whole_blocks = block->family != PC_FAMILY_ETC2 && block->family != PC_FAMILY_ASTC;
    return (block->family & families)
           && (!needs_whole_blocks || (width % block->width == 0 && height % block->height == 0));
}
