// Small KTX2 files, written as the specification lays them out.
#pragma once

#include "image/codecs.h"
#include "image/pixel.h"
#include "support/check.h"

enum { VK_R8 = 9, VK_RG8 = 16, VK_RGB8_SRGB = 29, VK_BGR8 = 30, VK_RGBA8 = 37, VK_RGBA8_SRGB = 43, VK_BGRA8_SRGB = 50 };
enum { VK_RG16 = 77, VK_RGBA16F = 97, VK_RGB32F = 106, VK_RGBA32F = 109, VK_RG11B10 = 122, VK_RGB9E5 = 123 };
enum { VK_BC1 = 131, VK_BC3 = 137, VK_BC5_SIGNED = 142, VK_BC6H = 143, VK_BC7_SRGB = 146, VK_ETC2_ALPHA = 151 };
enum { VK_EAC_R_SIGNED = 154, VK_ASTC_6X5 = 163 };
enum { ETC1S_GREEN = 4, ETC1S_ALPHA = 15 };
enum { MODEL_ETC1S = 163, MODEL_UASTC = 166, BASIS_LZ = 1, ZSTANDARD = 2, ZLIB = 3 };

typedef struct ktx2_desc {
    uint32_t format, width, height, depth, layers, scheme;
    bool is_cube, is_srgb, premultiplied;
    uint8_t model, second_channel; // A `second_channel` of 0 is none.
    const char *key, *value;
    pc_bytes global_data;
    pc_bytes levels[4]; // Those with a size count. They are compressed here if `scheme` says so.
} ktx2_desc;

typedef struct test_file {
    uint8_t data[4096];
    size_t size;
} test_file;

#define BYTES_OF(array) ((pc_bytes){(const uint8_t *)(array), sizeof(array)})
static inline pc_bytes bytes_in(const test_file *file) { return (pc_bytes){file->data, file->size}; }

test_file write_ktx2(ktx2_desc desc);
// ETC1S of 8x8 pixels. Its blocks are red, blue, blue and blue, and each has its darkest shade in the left column and
// its brightest in the right. With a second channel, its slice is the same as the first.
test_file write_etc1s(uint8_t second_channel);
// Lossless.
test_file write_webp(const pc_rgba8 *pixels, int width, int height);

// Sets bits from the lowest up, in zeroed memory.
typedef struct bit_writer {
    uint8_t *data;
    size_t position;
} bit_writer;
void put_bits(bit_writer *out, uint32_t value, uint32_t count);

void fill_randomly(void *data, size_t size, uint64_t seed);
#define assert_bytes(pixel, r, g, b, a) check_bytes(pixel, (pc_rgba8){r, g, b, a}, __FILE__, __LINE__)
void check_bytes(pc_rgba8 actual, pc_rgba8 expected, const char *file, int line);
