// A KTX2 file's header, checked, and the parts of the reader that work from it.
#pragma once

#include "base/bytes.h"
#include "image/bitmap.h"

typedef enum pc_ktx2_scheme { PC_KTX2_PLAIN, PC_KTX2_BASIS_LZ, PC_KTX2_ZSTANDARD, PC_KTX2_ZLIB } pc_ktx2_scheme;

typedef enum pc_ktx2_coding {
    PC_KTX2_BYTES,
    PC_KTX2_BYTES_BGR,
    PC_KTX2_SHORTS,
    PC_KTX2_HALVES,
    PC_KTX2_FLOATS,
    PC_KTX2_RGB9E5,
    PC_KTX2_RG11B10,
    PC_KTX2_BLOCKS,
    PC_KTX2_SIGNED_BLOCKS, // Of one or two channels from -1 to 1.
    PC_KTX2_UASTC,
    PC_KTX2_ETC1S,
} pc_ktx2_coding;

typedef struct pc_ktx2_format {
    pc_ktx2_coding coding;
    pc_pixel_format pixels;        // What it is read as.
    uint32_t channels, texel_size; // Both 0 for blocks.
    pc_block_format blocks;
} pc_ktx2_format;

typedef struct pc_ktx2 {
    pc_ktx2_format format;
    pc_ktx2_scheme scheme;
    pc_bitmap shape; // What reading gives, without the levels' memory.
    pc_bytes levels[PC_MAX_BITMAP_LEVELS], global_data;
    bool has_alpha_slices;

    // What is left to do to the pixels once they are decoded.
    bool leftwards, upwards, premultiplied;
    char swizzle[4]; // Each one of "rgba01".
} pc_ktx2;

// Checks all that can be checked without unpacking a level.
bool pc_ktx2_open(pc_bytes encoded, pc_ktx2 *out, pc_error *err);
// The bytes of a level, with all its layers, once Zstandard or zlib is undone.
size_t pc_ktx2_stored_size(const pc_ktx2 *file, uint32_t level);

// Refuses by name what we do not read. `model` is the data format descriptor's, and counts if `vk_format` is 0.
bool pc_ktx2_find_format(uint32_t vk_format, uint32_t model, bool is_srgb, pc_ktx2_format *out, pc_error *err);

// Turns `count` uncompressed texels into pixels. Missing channels are 0, 0, 0, 1.
void pc_ktx2_convert(const pc_ktx2_format *format, const uint8_t *texels, size_t count, void *out);
// Whether pc_ktx2_straighten() has anything to do.
bool pc_ktx2_is_crooked(const pc_ktx2 *file);
// Puts one picture's rows, columns and channels as pc_pixels has them.
void pc_ktx2_straighten(const pc_ktx2 *file, pc_pixels size, void *pixels);

// Checks where the parts of BasisLZ data lie. Decoding fills the levels that `out` has been given.
bool pc_etc1s_check(const pc_ktx2 *file, pc_error *err);
bool pc_etc1s_decode(const pc_allocator *allocator, const pc_ktx2 *file, pc_bitmap *out, pc_error *err);
