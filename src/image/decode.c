// From a file's bytes to pixels, within the limits of a load.
#include "base/bytes.h"
#include "image/pixel.h"
#include "image/stored.h"

bool pc_bitmap_begin(const pc_allocator *allocator, uint32_t width, uint32_t height, pc_pixel_format format,
                     pc_bitmap *out, pc_error *err) {
    if (width == 0 || height == 0) return pc_fail(err, PC_ERROR_FORMAT, "the picture is %ux%u pixels", width, height);
    if (width > PC_MAX_BITMAP_SIDE || height > PC_MAX_BITMAP_SIDE)
        return pc_fail(err, PC_ERROR_LIMIT, "the picture is %ux%u pixels, and the limit on picture_side is at most %d",
                       width, height, PC_MAX_BITMAP_SIDE);
    if (allocator) return pc_bitmap_create(allocator, width, height, format, out, err);
    *out = (pc_bitmap){.width = width, .height = height, .format = format, .layer_count = 1, .level_count = 1};
    return true;
}

// Names and media types are often wrong, so only the bytes count.
static bool read_encoded(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    static const struct {
        size_t offset;
        const char *signature, *name;
        pc_bitmap_reader *read;
    } formats[] = {
        {0, "\x89PNG", "PNG", pc_png_read},
        {0, "\xff\xd8", "JPEG", pc_jpeg_read},
        {0, "#?", "Radiance HDR", pc_radiance_read},
        {0, "\xabKTX", "KTX", pc_ktx2_read},
        {8, "WEBP", "WebP", pc_webp_read},
        {0, "DDS ", "DDS", NULL},
        {0, "v/1\x01", "OpenEXR", NULL},
        {0, "GIF8", "GIF", NULL},
        {0, "BM", "BMP", NULL},
    };
    const char *known = "the formats are PNG, JPEG, WebP, KTX2, TGA and Radiance HDR";
    for (size_t i = 0; i < PC_COUNT_OF(formats); i++) {
        if (!pc_bytes_have_at(encoded, formats[i].offset, formats[i].signature)) continue;
        if (formats[i].read) return formats[i].read(allocator, encoded, out, err);
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is a %s picture; %s", formats[i].name, known);
    }
    if (pc_tga_is_likely(encoded)) return pc_tga_read(allocator, encoded, out, err);
    if (encoded.size == 0) return pc_fail(err, PC_ERROR_FORMAT, "the picture is empty");
    return pc_fail(err, PC_ERROR_FORMAT, "it does not start as a picture does; %s", known);
}

static bool read_any(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    *out = (pc_bitmap){0};
    return pc_is_pack(encoded) ? pc_bitmap_recall(encoded, out, err) : read_encoded(allocator, encoded, out, err);
}

bool pc_bitmap_measure(pc_bytes encoded, uint32_t *width, uint32_t *height, pc_error *err) {
    pc_bitmap header;
    bool ok = read_any(NULL, encoded, &header, err);
    *width = ok ? header.width : 0;
    *height = ok ? header.height : 0;
    return ok;
}

bool pc_bitmap_take(pc_reading *reading, const pc_bitmap *header, pc_error *err) {
    const uint64_t most = reading->options.limits.picture_side;
    if (header->width > most || header->height > most)
        return pc_fail(err, PC_ERROR_LIMIT, "the picture is %ux%u pixels, and the limit on picture_side is %u",
                       header->width, header->height, (unsigned)most);
    uint64_t top_level = (uint64_t)header->width * header->height * header->layer_count * pc_pixel_size(header->format);
    return pc_reading_take_bytes(reading, top_level + top_level / 3, err);
}

bool pc_bitmap_admit(pc_reading *reading, pc_bytes encoded, pc_error *err) {
    pc_bitmap header;
    return read_any(NULL, encoded, &header, err) && pc_bitmap_take(reading, &header, err);
}

bool pc_bitmap_decode(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    if (read_any(allocator, encoded, out, err)) return true;
    pc_bitmap_release(allocator, out);
    return false;
}
