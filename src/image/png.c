// PNG: read by libspng, and written here with libdeflate, which packs several times as fast as libspng's zlib.
#include "image/codecs.h"
#include "image/grey.h"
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

// Other kinds than plain grey are decoded with four channels, of which the first is kept.
static bool read_grey_with(spng_ctx *png, const pc_allocator *allocator, pc_bytes encoded, pc_grey *out,
                           pc_error *err) {
    struct spng_ihdr header;
    if (!succeeded(spng_set_png_buffer(png, encoded.data, encoded.size), err)
        || !succeeded(spng_get_ihdr(png, &header), err)
        || !pc_bitmap_begin(NULL, header.width, header.height, PC_PIXEL_RGBA8, &(pc_bitmap){0}, err)
        || !pc_grey_create(allocator, header.width, header.height, out, err))
        return false;
    const size_t count = (size_t)out->width * out->height;
    if (header.color_type == SPNG_COLOR_TYPE_GRAYSCALE && header.bit_depth == 16)
        return succeeded(spng_decode_image(png, out->texels, count * sizeof *out->texels, SPNG_FMT_PNG, 0), err)
               && succeeded(spng_decode_chunks(png), err);
    uint16_t(*wide)[4] = pc_allocate(allocator, count, sizeof *wide, err);
    bool ok = wide && succeeded(spng_decode_image(png, wide, count * sizeof *wide, SPNG_FMT_RGBA16, 0), err)
              && succeeded(spng_decode_chunks(png), err);
    for (size_t i = 0; ok && i < count; i++) out->texels[i] = wide[i][0];
    pc_release(allocator, wide);
    return ok;
}

bool pc_png_read_grey(const pc_allocator *allocator, pc_bytes encoded, pc_grey *out, pc_error *err) {
    spng_ctx *png = spng_ctx_new(SPNG_CTX_IGNORE_ADLER32);
    bool ok = png ? read_grey_with(png, allocator, encoded, out, err) : succeeded(SPNG_EMEM, err);
    spng_ctx_free(png);
    return ok;
}

enum {
    FILTER_UP = 2,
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

static void copy_as_saved(const pc_pixels *pixels, size_t y, uint8_t *row) {
    const size_t first = y * pixels->width;
    if (pixels->format != PC_PIXEL_FLOAT) {
        memcpy(row, (const pc_rgba8 *)pixels->data + first, pixels->width * sizeof(pc_rgba8));
        return;
    }
    for (size_t x = 0; x < pixels->width; x++) ((pc_rgba8 *)row)[x] = pc_pixel_as_saved(pixels, first + x);
}

static void subtract_bytes(uint8_t *row, const uint8_t *above, size_t size) {
    typedef uint8_t bytes __attribute__((vector_size(16), aligned(1), may_alias));
    size_t at = 0;
    for (; at + sizeof(bytes) <= size; at += sizeof(bytes)) *(bytes *)(row + at) -= *(const bytes *)(above + at);
    for (; at < size; at++) row[at] -= above[at];
}

// Each row as its difference from the one above: nearly as small as choosing a filter a row, and almost free.
static void filter_rgba(const void *picture, uint8_t *out) {
    const pc_pixels *pixels = picture;
    const size_t row_size = pixels->width * sizeof(pc_rgba8), stride = 1 + row_size;
    for (size_t y = 0; y < pixels->height; y++) {
        out[y * stride] = FILTER_UP;
        copy_as_saved(pixels, y, out + y * stride + 1);
    }
    for (size_t y = pixels->height; y-- > 1;)
        subtract_bytes(out + y * stride + 1, out + (y - 1) * stride + 1, row_size);
}

static void filter_grey(const void *picture, uint8_t *out) {
    const pc_grey *map = picture;
    for (size_t y = 0, index = 0; y < map->height; y++) {
        *out++ = FILTER_UP;
        for (size_t x = 0; x < map->width; x++, index++) {
            uint16_t here = map->texels[index], above = y > 0 ? map->texels[index - map->width] : 0;
            *out++ = (uint8_t)((here >> 8) - (above >> 8));
            *out++ = (uint8_t)(here - above);
        }
    }
}

typedef struct source {
    const void *picture;
    uint32_t width, height;
    uint8_t bit_depth, color_type, pixel_size;
    void (*filter)(const void *picture, uint8_t *out);
} source;

static bool write_chunks(const source *from, pc_bytes data_chunk, const char *path, pc_error *err) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    uint8_t header[HEADER_SIZE + CHUNK_OVERHEAD] = {0}, end[CHUNK_OVERHEAD], *fields = header + CHUNK_PREFIX;
    put_big_endian(fields, from->width);
    put_big_endian(fields + 4, from->height);
    fields[8] = from->bit_depth;
    fields[9] = from->color_type;
    pc_bytes pieces[] = {{signature, sizeof signature},
                         finish_chunk(header, "IHDR", HEADER_SIZE),
                         data_chunk,
                         finish_chunk(end, "IEND", 0)};
    return pc_file_write(path, pieces, PC_COUNT_OF(pieces), err);
}

static bool write_png(const pc_allocator *allocator, const source *from, const char *path, pc_error *err) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST_LEVEL);
    if (!compressor) return pc_fail(err, PC_ERROR_MEMORY, "%s: out of memory for the compressor", path);
    size_t filtered_size = (1 + (size_t)from->width * from->pixel_size) * from->height;
    size_t room = libdeflate_zlib_compress_bound(compressor, filtered_size);
    uint8_t *filtered = pc_allocate(allocator, filtered_size + room + CHUNK_OVERHEAD, 1, err);
    bool ok = filtered || pc_fail_within(err, "%s", path);
    if (filtered) {
        uint8_t *chunk = filtered + filtered_size;
        from->filter(from->picture, filtered);
        size_t size = libdeflate_zlib_compress(compressor, filtered, filtered_size, chunk + CHUNK_PREFIX, room);
        ok = write_chunks(from, finish_chunk(chunk, "IDAT", size), path, err);
    }
    pc_release(allocator, filtered);
    libdeflate_free_compressor(compressor);
    return ok;
}

bool pc_png_write(const pc_allocator *allocator, const pc_pixels *pixels, const char *path, pc_error *err) {
    const source from = {pixels, pixels->width, pixels->height, 8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 4, filter_rgba};
    return write_png(allocator, &from, path, err);
}

bool pc_grey_save(const pc_allocator *allocator, const pc_grey *map, const char *path, pc_error *err) {
    const source from = {map, map->width, map->height, 16, SPNG_COLOR_TYPE_GRAYSCALE, 2, filter_grey};
    return write_png(allocator, &from, path, err);
}
