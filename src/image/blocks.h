// Formats that store a rectangle of pixels in 8 or 16 bytes, which a GPU can sample as they are.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PC_CUBE_FACES = 6 }; // +X, -X, +Y, -Y, +Z and -Z, in pictures and on the device.

// Packs store these numbers, so new formats go at the end.
typedef enum pc_block_format {
    PC_BLOCKS_NONE,
    PC_BLOCKS_BC1,
    PC_BLOCKS_BC1_ALPHA,
    PC_BLOCKS_BC2,
    PC_BLOCKS_BC3,
    PC_BLOCKS_BC4,
    PC_BLOCKS_BC5,
    PC_BLOCKS_BC6H,
    PC_BLOCKS_BC6H_SIGNED,
    PC_BLOCKS_BC7,
    PC_BLOCKS_ETC2,
    PC_BLOCKS_ETC2_CUT_OUT,
    PC_BLOCKS_ETC2_ALPHA,
    PC_BLOCKS_EAC_R,
    PC_BLOCKS_EAC_RG,
    PC_BLOCKS_ASTC_4X4, // The 14 sizes of ASTC follow in the order that Vulkan and OpenGL give them.
    PC_BLOCKS_ASTC_12X12 = PC_BLOCKS_ASTC_4X4 + 13,
    PC_BLOCK_FORMAT_COUNT
} pc_block_format;

// Formats that a device has all of, or none of. A set of families is the sum of these bits.
typedef enum pc_block_family {
    PC_FAMILY_S3TC = 1 << 0, // BC1 to BC3.
    PC_FAMILY_RGTC = 1 << 1, // BC4 and BC5.
    PC_FAMILY_BPTC = 1 << 2, // BC6H and BC7.
    PC_FAMILY_ETC2 = 1 << 3,
    PC_FAMILY_ASTC = 1 << 4,
    PC_ALL_FAMILIES = (1 << 5) - 1,
} pc_block_family;

// What the blocks hold.
typedef enum pc_block_content {
    PC_HOLDS_COLOR, // Bytes of sRGB colour, or of data.
    PC_HOLDS_DATA,  // No device decodes these as sRGB.
    PC_HOLDS_LIGHT, // Floats.
} pc_block_content;

typedef struct pc_block_info {
    const char *name;
    uint32_t width, height, size; // Of a block, in pixels and bytes.
    pc_block_family family;
    pc_block_content content;
} pc_block_info;

const pc_block_info *pc_block_describe(pc_block_format format);
// The bytes of a picture: rows of whole blocks, from the top down.
size_t pc_blocks_size(pc_block_format format, uint32_t width, uint32_t height);
// Whether a device with these families takes a texture of this size. WebGL2 wants a BC texture to be whole blocks.
bool pc_blocks_suit(pc_block_format format, uint32_t width, uint32_t height, uint32_t families);
