// WebP, read by libwebp.
#include "image/codecs.h"
#include "image/pixel.h"

#include <string.h>
#include <webp/decode.h>

static bool succeeded(VP8StatusCode status, pc_error *err) {
    if (status == VP8_STATUS_OK) return true;
    if (status == VP8_STATUS_OUT_OF_MEMORY) return pc_fail(err, PC_ERROR_MEMORY, "out of memory while reading a WebP");
    return pc_fail(err, PC_ERROR_FORMAT, "the WebP is %s",
                   status == VP8_STATUS_NOT_ENOUGH_DATA ? "truncated" : "damaged");
}

// libwebp makes do without the last bytes of some files, so the length that the file gives itself decides.
static bool is_whole(pc_bytes encoded) {
    enum { LENGTH_AT = 4, COUNTED_FROM = 8 };
    uint32_t length;
    if (encoded.size < COUNTED_FROM) return false;
    memcpy(&length, encoded.data + LENGTH_AT, sizeof length);
    return length <= encoded.size - COUNTED_FROM;
}

bool pc_webp_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "libwebp is not the version that this was built for");
    if (!is_whole(encoded)) return succeeded(VP8_STATUS_NOT_ENOUGH_DATA, err);
    if (!succeeded(WebPGetFeatures(encoded.data, encoded.size, &config.input), err)) return false;
    if (config.input.has_animation)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is an animated WebP, and a texture is one still picture");
    if (!pc_bitmap_begin(allocator, (uint32_t)config.input.width, (uint32_t)config.input.height, PC_PIXEL_SRGB8, out,
                         err))
        return false;
    if (!allocator) return true;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){out->levels[0], (int)(out->width * sizeof(pc_rgba8)), pc_bitmap_level_size(out, 0)};
    return succeeded(WebPDecode(encoded.data, encoded.size, &config), err);
}
