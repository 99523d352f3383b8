// ASTC, through libastcenc where the build has it.
#pragma once

#include <petrichor/image.h>

#ifdef __cplusplus
extern "C" {
#endif

// Decodes `count` pictures of low-range blocks, each of `size` bytes: libastcenc is slow to start.
// Gives PC_OK, PC_ERROR_MEMORY or PC_ERROR_UNSUPPORTED.
pc_error_code pc_astc_decode(uint32_t block_width, uint32_t block_height, const pc_pixels *blocks, size_t size,
                             uint32_t count, void *out);

#ifdef __cplusplus
}
#endif
