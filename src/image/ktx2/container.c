// The header of a KTX2 file, its format descriptor, its keys and its index of levels, after the KTX 2.0 specification.
#include "image/ktx2/container.h"

#include "base/scalar.h"
#include "image/codecs.h"

#include <inttypes.h>
#include <string.h>

typedef struct header {
    uint8_t identifier[12];
    uint32_t vk_format, type_size, width, height, depth, layer_count, face_count, level_count, scheme;
    uint32_t descriptor_offset, descriptor_size, keys_offset, keys_size;
    uint64_t global_offset, global_size;
} header;

typedef struct level_entry {
    uint64_t offset, size, unpacked_size;
} level_entry;

// The start of the data format descriptor, and each of the samples that follow it.
typedef struct descriptor {
    uint32_t total_size, vendor_and_type;
    uint16_t version, block_size;
    uint8_t model, primaries, transfer, flags, block_sides[4], plane_sizes[8];
} descriptor;

typedef struct sample {
    uint8_t bits[3], channel, position_and_range[12];
} sample;

_Static_assert(sizeof(header) == 80 && sizeof(descriptor) == 28 && sizeof(sample) == 16, "these are the file's bytes");

enum { TRANSFER_SRGB = 2, FLAG_PREMULTIPLIED = 1, CHANNEL_MASK = 15 };
enum { ETC1S_GREEN = 4, UASTC_RED_AND_GREEN = 5 }; // Channel numbers that put green where alpha is.

static bool truncated(const char *part, pc_error *err) {
    return pc_fail(err, PC_ERROR_FORMAT, "the KTX2 file is truncated: it ends before its %s does", part);
}

static bool read_header(pc_bytes encoded, header *out, pc_error *err) {
    static const char identifier[] = "\xabKTX 20\xbb\r\n\x1a\n";
    if (pc_bytes_start_with(encoded, "\xabKTX 11"))
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is a KTX 1 file, and only KTX2 is read; ktx2ktx2 converts it");
    if (encoded.size < sizeof *out) return truncated("header", err);
    memcpy(out, encoded.data, sizeof *out);
    if (memcmp(out->identifier, identifier, sizeof out->identifier) != 0)
        return pc_fail(err, PC_ERROR_FORMAT, "the KTX2 signature is damaged, as it is by copying a file as text");
    return true;
}

static bool read_shape(const header *h, pc_bitmap *out, pc_error *err) {
    if (h->depth > 1)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is a 3D texture, %u slices deep, and nothing here samples one",
                       h->depth);
    if (!pc_bitmap_begin(NULL, h->width, pc_max_u32(h->height, 1), PC_PIXEL_RGBA8, out, err)) return false;
    out->is_cube = h->face_count == PC_CUBE_FACES;
    if (h->face_count != 1 && !(out->is_cube && h->width == h->height))
        return pc_fail(err, PC_ERROR_FORMAT, "the KTX2 file has %u faces of %ux%u; it must have one, or six squares",
                       h->face_count, h->width, h->height);
    if (h->layer_count > PC_MAX_BITMAP_LAYERS / PC_CUBE_FACES)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "the KTX2 file has %u layers; the limit is %d", h->layer_count,
                       PC_MAX_BITMAP_LAYERS / PC_CUBE_FACES);
    if (h->level_count > PC_MAX_BITMAP_LEVELS || (h->level_count && !((h->width | h->height) >> (h->level_count - 1))))
        return pc_fail(err, PC_ERROR_FORMAT, "the KTX2 file has %u levels, more than a picture of %ux%u can",
                       h->level_count, out->width, out->height);
    out->layer_count = pc_max_u32(h->layer_count, 1) * h->face_count;
    out->level_count = pc_max_u32(h->level_count, 1);
    return true;
}

static bool read_scheme(const header *h, pc_ktx2 *file, pc_error *err) {
    if (h->scheme > PC_KTX2_ZLIB)
        return pc_fail(err, PC_ERROR_UNSUPPORTED,
                       "its KTX2 supercompression is scheme %u; BasisLZ, Zstandard and zlib are read", h->scheme);
    file->scheme = h->scheme;
    if ((file->scheme == PC_KTX2_BASIS_LZ) != (file->format.coding == PC_KTX2_ETC1S))
        return pc_fail(err, PC_ERROR_FORMAT, "the KTX2 file has one of BasisLZ and ETC1S without the other");
    return true;
}

static bool read_descriptor(pc_bytes encoded, const header *h, pc_ktx2 *file, pc_error *err) {
    pc_bytes bytes;
    descriptor d;
    if (!pc_bytes_part(encoded, h->descriptor_offset, h->descriptor_size, &bytes))
        return truncated("format descriptor", err);
    if (bytes.size < sizeof d) return pc_fail(err, PC_ERROR_FORMAT, "the KTX2 file has no format descriptor");
    memcpy(&d, bytes.data, sizeof d);
    if (!pc_ktx2_find_format(h->vk_format, d.model, d.transfer == TRANSFER_SRGB, &file->format, err)) return false;
    file->premultiplied = d.flags & FLAG_PREMULTIPLIED;

    sample samples[2] = {0};
    size_t end = pc_min_u32(sizeof d.total_size + d.block_size, h->descriptor_size), count = 0;
    for (size_t at = sizeof d; count < PC_COUNT_OF(samples) && at + sizeof(sample) <= end; at += sizeof(sample))
        memcpy(&samples[count++], bytes.data + at, sizeof(sample));
    file->has_alpha_slices = file->format.coding == PC_KTX2_ETC1S && count == 2;
    if ((file->has_alpha_slices && (samples[1].channel & CHANNEL_MASK) == ETC1S_GREEN)
        || (file->format.coding == PC_KTX2_UASTC && (samples[0].channel & CHANNEL_MASK) == UASTC_RED_AND_GREEN))
        memcpy(file->swizzle, "ra01", sizeof file->swizzle);
    return true;
}

// If the entry has this key, takes it off and leaves the value.
static bool take_key(pc_bytes *entry, const char *key) {
    size_t size = strlen(key) + 1;
    return entry->size >= size && memcmp(entry->data, key, size) == 0
           && pc_bytes_part(*entry, size, entry->size - size, entry);
}

// A swizzle of "rgba" says nothing, and leaves the one that the descriptor implies.
static bool read_swizzle(pc_bytes value, pc_ktx2 *file, pc_error *err) {
    for (size_t i = 0; i < sizeof file->swizzle; i++)
        if (i >= value.size || !value.data[i] || !strchr("rgba01", value.data[i]))
            return pc_fail(err, PC_ERROR_FORMAT, "KTXswizzle must be four of r, g, b, a, 0 and 1");
    if (memcmp(value.data, "rgba", sizeof file->swizzle) != 0) memcpy(file->swizzle, value.data, sizeof file->swizzle);
    return true;
}

static bool read_entry(pc_bytes entry, pc_ktx2 *file, pc_error *err) {
    if (take_key(&entry, "KTXswizzle")) return read_swizzle(entry, file, err);
    if (take_key(&entry, "KTXanimData") && file->format.coding == PC_KTX2_ETC1S)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is ETC1S video, and a texture is a still picture");
    if (take_key(&entry, "KTXorientation") && !file->shape.is_cube) { // A cube's faces can lie only one way.
        file->leftwards = memchr(entry.data, 'l', entry.size);
        file->upwards = memchr(entry.data, 'u', entry.size);
    }
    return true;
}

static bool read_keys(pc_bytes encoded, const header *h, pc_ktx2 *file, pc_error *err) {
    pc_bytes keys = {0}, entry = {0};
    if (h->keys_size && !pc_bytes_part(encoded, h->keys_offset, h->keys_size, &keys))
        return truncated("list of keys", err);
    const size_t word = sizeof(uint32_t);
    for (size_t at = 0; at + word <= keys.size; at += word + pc_round_up(entry.size, word)) {
        if (!pc_bytes_part(keys, at + word, pc_u32_at(keys.data + at), &entry))
            return pc_fail(err, PC_ERROR_FORMAT, "a KTX2 key at byte %zu runs past the list of keys",
                           h->keys_offset + at);
        if (!read_entry(entry, file, err)) return false;
    }
    return true;
}

size_t pc_ktx2_stored_size(const pc_ktx2 *file, uint32_t level) {
    const pc_pixels size = pc_bitmap_level(&file->shape, level);
    const pc_block_format blocks = file->format.coding == PC_KTX2_UASTC ? PC_BLOCKS_ASTC_4X4 : file->format.blocks;
    return file->shape.layer_count
           * (blocks ? pc_blocks_size(blocks, size.width, size.height)
                     : (size_t)size.width * size.height * file->format.texel_size);
}

// So that a few bytes cannot make us set gigabytes aside.
static bool could_supply(pc_ktx2_scheme scheme, uint64_t size, uint64_t needed) {
    enum { BEST_OF_ZLIB = 1032, BEST_OF_ZSTANDARD = 32768 }; // 258 bytes from 2 bits, and 128 KiB from 4 bytes.
    if (scheme == PC_KTX2_PLAIN) return size == needed;
    return size >= needed / (scheme == PC_KTX2_ZLIB ? BEST_OF_ZLIB : BEST_OF_ZSTANDARD);
}

static bool read_levels(pc_bytes encoded, pc_ktx2 *file, pc_error *err) {
    pc_bytes index;
    if (!pc_bytes_part(encoded, sizeof(header), file->shape.level_count * sizeof(level_entry), &index))
        return truncated("index of levels", err);
    for (uint32_t level = 0; level < file->shape.level_count; level++) {
        level_entry entry;
        memcpy(&entry, index.data + level * sizeof entry, sizeof entry);
        if (!pc_bytes_part(encoded, entry.offset, entry.size, &file->levels[level]))
            return pc_fail(err, PC_ERROR_FORMAT, "the KTX2 file is truncated: it ends before level %u does", level);
        size_t needed = pc_ktx2_stored_size(file, level);
        if (file->scheme != PC_KTX2_BASIS_LZ && !could_supply(file->scheme, entry.size, needed))
            return pc_fail(err, PC_ERROR_FORMAT,
                           "KTX2 level %u has %" PRIu64 " bytes, which cannot be the %zu that it needs", level,
                           entry.size, needed);
    }
    return true;
}

bool pc_ktx2_open(pc_bytes encoded, pc_ktx2 *out, pc_error *err) {
    *out = (pc_ktx2){.swizzle = {'r', 'g', 'b', 'a'}};
    header h;
    if (!read_header(encoded, &h, err) || !read_shape(&h, &out->shape, err) || !read_descriptor(encoded, &h, out, err)
        || !read_scheme(&h, out, err) || !read_keys(encoded, &h, out, err) || !read_levels(encoded, out, err))
        return false;
    out->shape.format = out->format.pixels;
    if (!pc_ktx2_is_crooked(out)) out->shape.blocks = out->format.blocks;
    if (out->scheme != PC_KTX2_BASIS_LZ) return true;
    if (!pc_bytes_part(encoded, h.global_offset, h.global_size, &out->global_data))
        return truncated("BasisLZ data", err);
    return pc_etc1s_check(out, err);
}
