// PNG: read by libspng, and written here with libdeflate, which packs several times as fast as libspng's zlib.
#include "image/codecs.h"
#include "image/pixel.h"

#include <libdeflate.h>
#include <spng.h>
#include <string.h>

static bool succeeded(int status, pc_error *err) {
    if (status == SPNG_OK) return true;
    if (status == SPNG_EMEM) return pc_fail(err, PC_ERROR_MEMORY, "out of memory while reading a PNG");
    if (status == SPNG_IO_EOF || status == SPNG_EOF) return pc_fail(err, PC_ERROR_FORMAT, "the PNG is truncated");
    return pc_fail(err, PC_ERROR_FORMAT, "the PNG is damaged: %s", spng_strerror(status));
}

static bool read_with(spng_ctx *png, const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    struct spng_ihdr header;
    if (!succeeded(spng_set_png_buffer(png, encoded.data, encoded.size), err)
        || !succeeded(spng_get_ihdr(png, &header), err)
        || !pc_bitmap_begin(allocator, header.width, header.height, PC_PIXEL_SRGB8, out, err))
        return false;
    if (!allocator) return true;
    // Gamma and colour profiles are ignored, as glTF requires.
    size_t size = (size_t)out->width * out->height * sizeof(pc_rgba8);
    return succeeded(spng_decode_image(png, out->levels[0], size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS), err)
           && succeeded(spng_decode_chunks(png), err);
}

bool pc_png_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    spng_ctx *png = spng_ctx_new(SPNG_CTX_IGNORE_ADLER32); // Each chunk's CRC already covers the same bytes.
    if (!png) return succeeded(SPNG_EMEM, err);
    bool ok = read_with(png, allocator, encoded, out, err);
    spng_ctx_free(png);
    return ok;
}

enum {
    FILTER_UP = 2,
    COLOR_TYPE_RGBA = 6,
    HEADER_SIZE = 13,
    CHUNK_PREFIX = 8,    // Length and type.
    CHUNK_OVERHEAD = 12, // With the CRC.
    FASTEST_LEVEL = 1,
};

static void put_big_endian(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> (24 - 8 * i));
}

// Frames the `size` bytes that lie at CHUNK_PREFIX in `chunk`.
static pc_bytes finish_chunk(uint8_t *chunk, const char type[4], size_t size) {
    put_big_endian(chunk, (uint32_t)size);
    for (int i = 0; i < 4; i++) chunk[4 + i] = (uint8_t)type[i];
    put_big_endian(chunk + CHUNK_PREFIX + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    return (pc_bytes){chunk, size + CHUNK_OVERHEAD};
}

// Each row as its difference from the one above: nearly as small as choosing a filter a row, and almost free.
static void filter_rows(const pc_pixels *pixels, uint8_t *out) {
    typedef uint8_t channels __attribute__((vector_size(sizeof(pc_rgba8))));
    for (size_t y = 0, index = 0; y < pixels->height; y++) {
        *out++ = FILTER_UP;
        for (size_t x = 0; x < pixels->width; x++, index++, out += sizeof(channels)) {
            union {
                pc_rgba8 pixel;
                channels bytes;
            } here = {pc_pixel_as_saved(pixels, index)}, above = {{0}};
            if (y > 0) above.pixel = pc_pixel_as_saved(pixels, index - pixels->width);
            here.bytes -= above.bytes;
            memcpy(out, &here, sizeof here);
        }
    }
}

static bool write_chunks(const pc_pixels *pixels, pc_bytes data_chunk, const char *path, pc_error *err) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    uint8_t header[HEADER_SIZE + CHUNK_OVERHEAD] = {0}, end[CHUNK_OVERHEAD], *fields = header + CHUNK_PREFIX;
    put_big_endian(fields, pixels->width);
    put_big_endian(fields + 4, pixels->height);
    fields[8] = 8; // Bits a channel.
    fields[9] = COLOR_TYPE_RGBA;
    pc_bytes pieces[] = {{signature, sizeof signature},
                         finish_chunk(header, "IHDR", HEADER_SIZE),
                         data_chunk,
                         finish_chunk(end, "IEND", 0)};
    return pc_file_write(path, pieces, PC_COUNT_OF(pieces), err);
}

bool pc_png_write(const pc_allocator *allocator, const pc_pixels *pixels, const char *path, pc_error *err) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST_LEVEL);
    if (!compressor) return pc_fail(err, PC_ERROR_MEMORY, "%s: out of memory for the compressor", path);
    size_t filtered_size = (1 + pixels->width * sizeof(pc_rgba8)) * pixels->height;
    size_t room = libdeflate_zlib_compress_bound(compressor, filtered_size);
    uint8_t *filtered = pc_allocate(allocator, filtered_size + room + CHUNK_OVERHEAD, 1, err);
    bool ok = filtered || pc_fail_within(err, "%s", path);
    if (filtered) {
        uint8_t *chunk = filtered + filtered_size;
        filter_rows(pixels, filtered);
        size_t size = libdeflate_zlib_compress(compressor, filtered, filtered_size, chunk + CHUNK_PREFIX, room);
        ok = write_chunks(pixels, finish_chunk(chunk, "IDAT", size), path, err);
    }
    pc_release(allocator, filtered);
    libdeflate_free_compressor(compressor);
    return ok;
}
