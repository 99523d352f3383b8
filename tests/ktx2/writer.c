#include "writer.h"

#include <libdeflate.h>
#include <string.h>
#include <webp/encode.h>
#include <zstd.h>

static void put(test_file *file, const void *data, size_t size) {
    require(size <= sizeof file->data - file->size);
    if (size) memcpy(file->data + file->size, data, size);
    file->size += size;
}

static void set_number(test_file *file, size_t at, uint64_t number, size_t size) {
    memcpy(file->data + at, &number, size);
}

// Records where the part that began at `start` lies, as two numbers of `size` bytes.
static void note_part(test_file *file, size_t at, size_t start, size_t size) {
    set_number(file, at, file->size > start ? start : 0, size);
    set_number(file, at + size, file->size - start, size);
}

static void put_descriptor(test_file *file, const ktx2_desc *desc) {
    const uint8_t size = desc->second_channel ? 60 : 44, transfer = desc->is_srgb ? 2 : 1;
    const uint8_t bytes[60] = {size, [8] = 2,  [10] = size - 4,     [12] = desc->model,
                               1,    transfer, desc->premultiplied, [47] = desc->second_channel};
    put(file, bytes, size);
}

static void put_key(test_file *file, const char *key, const char *value) {
    uint32_t size = (uint32_t)(strlen(key) + strlen(value) + 2);
    put(file, &size, sizeof size);
    put(file, key, strlen(key) + 1);
    put(file, value, strlen(value) + 1);
    file->size = pc_round_up(file->size, 4);
}

static void put_level(test_file *file, uint32_t scheme, pc_bytes level) {
    uint8_t *end = file->data + file->size;
    size_t room = sizeof file->data - file->size;
    if (scheme == ZSTANDARD) {
        file->size += ZSTD_compress(end, room, level.data, level.size, 3);
    } else if (scheme == ZLIB) {
        struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(6);
        file->size += libdeflate_zlib_compress(deflater, level.data, level.size, end, room);
        libdeflate_free_compressor(deflater);
    } else {
        put(file, level.data, level.size);
    }
}

test_file write_ktx2(ktx2_desc desc) {
    enum { DESCRIPTOR_AT = 48, KEYS_AT = 56, GLOBAL_AT = 64, INDEX_AT = 80, ENTRY_SIZE = 24 };
    uint32_t levels = 0;
    while (levels < PC_COUNT_OF(desc.levels) && desc.levels[levels].size) levels++;
    test_file file = {0};
    put(&file, "\xabKTX 20\xbb\r\n\x1a\n", 12);
    const uint32_t header[] = {desc.format,          1,      desc.width, desc.height, desc.depth, desc.layers,
                               desc.is_cube ? 6 : 1, levels, desc.scheme};
    put(&file, header, sizeof header);
    size_t start = file.size = INDEX_AT + (size_t)levels * ENTRY_SIZE;
    put_descriptor(&file, &desc);
    note_part(&file, DESCRIPTOR_AT, start, 4);
    start = file.size;
    put_key(&file, "KTXwriter", "tests");
    if (desc.key) put_key(&file, desc.key, desc.value);
    note_part(&file, KEYS_AT, start, 4);
    start = file.size = pc_round_up(file.size, 8);
    put(&file, desc.global_data.data, desc.global_data.size);
    note_part(&file, GLOBAL_AT, start, 8);
    for (size_t level = levels; level-- > 0;) { // The smallest comes first.
        start = file.size = pc_round_up(file.size, desc.scheme ? 1 : 16);
        put_level(&file, desc.scheme, desc.levels[level]);
        note_part(&file, INDEX_AT + level * ENTRY_SIZE, start, 8);
        set_number(&file, INDEX_AT + level * ENTRY_SIZE + 16, desc.scheme == BASIS_LZ ? 0 : desc.levels[level].size, 8);
    }
    return file;
}

test_file write_webp(const pc_rgba8 *pixels, int width, int height) {
    test_file file = {0};
    uint8_t *data = NULL;
    size_t size = WebPEncodeLosslessRGBA(&pixels->r, width, height, width * (int)sizeof *pixels, &data);
    put(&file, data, size);
    WebPFree(data);
    return file;
}

void put_bits(bit_writer *out, uint32_t value, uint32_t count) {
    for (uint32_t i = 0; i < count; i++, out->position++)
        out->data[out->position / 8] |= (value >> i & 1) << out->position % 8;
}

void fill_randomly(void *data, size_t size, uint64_t seed) {
    for (size_t i = 0; i < size; i++) {
        seed = seed * 6364136223846793005u + 1442695040888963407u; // Knuth's MMIX generator.
        ((uint8_t *)data)[i] = (uint8_t)(seed >> 56);
    }
}

void check_bytes(pc_rgba8 actual, pc_rgba8 expected, const char *file, int line) {
    if (memcmp(&actual, &expected, sizeof actual) != 0)
        fail_test_at(file, line, "the pixel is %d, %d, %d, %d and should be %d, %d, %d, %d", actual.r, actual.g,
                     actual.b, actual.a, expected.r, expected.g, expected.b, expected.a);
}
