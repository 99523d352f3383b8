// Stands in for astc.cpp in a build without libastcenc.
#include "image/block/astc.h"

pc_error_code pc_astc_decode(uint32_t block_width, uint32_t block_height, const pc_pixels *blocks, size_t size,
                             uint32_t count, void *out) {
    (void)block_width, (void)block_height, (void)blocks, (void)size, (void)count, (void)out;
    return PC_ERROR_UNSUPPORTED;
}
