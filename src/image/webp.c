// WebP, through libwebp.
#include "image/codecs.h"
#include "image/pixel.h"

#include "base/bytes.h"
#include "base/file.h"

#include <webp/decode.h>
#include <webp/encode.h>

static bool succeeded(VP8StatusCode status, pc_error *err) {
    if (status == VP8_STATUS_OK) return true;
    if (status == VP8_STATUS_OUT_OF_MEMORY) return pc_fail(err, PC_ERROR_MEMORY, "out of memory while reading a WebP");
    return pc_fail(err, PC_ERROR_FORMAT, "the WebP is %s",
                   status == VP8_STATUS_NOT_ENOUGH_DATA ? "truncated" : "damaged");
}

// libwebp makes do without the last bytes of some files, so the length that the file gives itself decides.
static bool is_whole(pc_bytes encoded) {
    enum { LENGTH_AT = 4, COUNTED_FROM = 8 };
    return encoded.size >= COUNTED_FROM && pc_u32_at(encoded.data + LENGTH_AT) <= encoded.size - COUNTED_FROM;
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

// ---- Writing

enum { LOSSLESS = 100 };

static bool encode(const pc_pixels *pixels, uint32_t quality, WebPPicture *picture) {
    WebPConfig config;
    if (!WebPConfigInit(&config) || !WebPPictureAlloc(picture)) return false;
    config.lossless = quality == LOSSLESS;
    if (!config.lossless) config.quality = (float)quality; // For lossless pictures it is the effort.
    config.use_sharp_yuv = 1;
    for (size_t y = 0; y < pixels->height; y++) {
        uint32_t *row = picture->argb + y * (size_t)picture->argb_stride;
        for (size_t x = 0; x < pixels->width; x++) {
            const pc_rgba8 p = pc_pixel_as_saved(pixels, y * pixels->width + x);
            row[x] = (uint32_t)p.a << 24 | (uint32_t)p.r << 16 | (uint32_t)p.g << 8 | p.b;
        }
    }
    return WebPEncode(&config, picture);
}

bool pc_image_save_webp(pc_engine *engine, pc_image image, const char *path, uint32_t quality, pc_error *err) {
    pc_pixels pixels;
    WebPPicture picture;
    WebPMemoryWriter memory;
    if (!pc_check_range(quality, 1, LOSSLESS, "WebP quality", err) || !pc_image_pixels(engine, image, &pixels, err))
        return false;
    if (pixels.width > WEBP_MAX_DIMENSION || pixels.height > WEBP_MAX_DIMENSION)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "%s: a WebP has at most %d pixels a side", path, WEBP_MAX_DIMENSION);
    if (!WebPPictureInit(&picture))
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "libwebp is not the version that this was built for");
    WebPMemoryWriterInit(&memory);
    picture.use_argb = 1, picture.width = (int)pixels.width, picture.height = (int)pixels.height;
    picture.writer = WebPMemoryWrite, picture.custom_ptr = &memory;
    bool ok = encode(&pixels, quality, &picture)
                  ? pc_file_write(path, &(pc_bytes){memory.mem, memory.size}, 1, err)
                  : pc_fail(err, PC_ERROR_MEMORY, "%s: the picture is too large for libwebp to encode", path);
    WebPPictureFree(&picture);
    WebPMemoryWriterClear(&memory);
    return ok;
}
