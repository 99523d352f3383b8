// The only file that knows libastcenc, whose header is C++.
#include "image/block/astc.h"

#include <astcenc.h>

pc_error_code pc_astc_decode(uint32_t block_width, uint32_t block_height, const pc_pixels *blocks, size_t size,
                             uint32_t count, void *out) {
    const astcenc_profile profile = blocks->format == PC_PIXEL_SRGB8 ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR;
    const astcenc_swizzle as_stored = {ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
    astcenc_config config;
    astcenc_context *context = nullptr;
    astcenc_error status = astcenc_config_init(profile, block_width, block_height, 1, ASTCENC_PRE_FASTEST,
                                               ASTCENC_FLG_DECOMPRESS_ONLY, &config);
    if (status == ASTCENC_SUCCESS) status = astcenc_context_alloc(&config, 1, &context);
    const bool started = status == ASTCENC_SUCCESS;
    for (size_t i = 0; i < count && status == ASTCENC_SUCCESS; i++) {
        void *pixels = static_cast<uint32_t *>(out) + i * blocks->width * blocks->height;
        astcenc_image image = {blocks->width, blocks->height, 1, ASTCENC_TYPE_U8, &pixels};
        const uint8_t *data = static_cast<const uint8_t *>(blocks->data) + i * size;
        status = astcenc_decompress_image(context, data, size, &image, &as_stored, 0);
        astcenc_decompress_reset(context);
    }
    if (started) astcenc_context_free(context);
    if (status == ASTCENC_SUCCESS) return PC_OK;
    return status == ASTCENC_ERR_OUT_OF_MEM ? PC_ERROR_MEMORY : PC_ERROR_UNSUPPORTED;
}
