// KTX2: the levels of a file become those of a bitmap.
#include "image/block/decoders.h"
#include "image/codecs.h"
#include "image/ktx2/inflate.h"

#include <string.h>

// Signed BC4 and EAC differ from unsigned in the ends or the base that open each 8 bytes. Flipping their sign bits
// moves -1..1 to 0..1, which is how a normal map is stored.
static void drop_signs(pc_block_format format, uint8_t *blocks, size_t size) {
    enum { CHANNEL_SIZE = 8, SIGN = 0x80 };
    const bool has_two_ends = pc_block_describe(format)->family == PC_FAMILY_RGTC;
    for (size_t at = 0; at < size; at += CHANNEL_SIZE) {
        blocks[at] ^= SIGN;
        if (has_two_ends) blocks[at + 1] ^= SIGN;
    }
}

// Gives a level's texels or blocks, as the format lays them out.
static bool unpack(const pc_ktx2 *file, uint32_t level, uint8_t *out, pc_error *err) {
    const size_t size = pc_ktx2_stored_size(file, level);
    if (file->scheme == PC_KTX2_PLAIN)
        memcpy(out, file->levels[level].data, size);
    else if (!pc_ktx2_inflate(file->scheme, file->levels[level], out, size, err))
        return false;
    if (file->format.coding == PC_KTX2_SIGNED_BLOCKS) drop_signs(file->format.blocks, out, size);
    return true;
}

static bool decode_layers(const pc_ktx2 *file, uint32_t level, const uint8_t *stored, pc_bitmap *out, pc_error *err) {
    enum { UASTC_SIZE = 16 };
    pc_pixels from = pc_bitmap_level(out, level);
    from.data = stored;
    void *to = out->levels[level];
    if (file->format.blocks) return pc_blocks_decode(file->format.blocks, &from, out->layer_count, to, err);
    if (file->format.coding == PC_KTX2_UASTC)
        pc_blocks_decode_with(pc_uastc_decode, UASTC_SIZE, &from, out->layer_count, to);
    else
        pc_ktx2_convert(&file->format, stored, (size_t)from.width * from.height * out->layer_count, to);
    return true;
}

static bool read_level(const pc_allocator *allocator, const pc_ktx2 *file, uint32_t level, pc_bitmap *out,
                       pc_error *err) {
    const pc_ktx2_format *format = &file->format;
    bool is_ours = format->channels == 4 && (format->coding == PC_KTX2_BYTES || format->coding == PC_KTX2_FLOATS);
    if (out->blocks || is_ours) return unpack(file, level, out->levels[level], err);
    uint8_t *stored = pc_allocate(allocator, pc_ktx2_stored_size(file, level), 1, err);
    bool ok = stored && unpack(file, level, stored, err) && decode_layers(file, level, stored, out, err);
    pc_release(allocator, stored);
    return ok;
}

static bool read_levels(const pc_allocator *allocator, const pc_ktx2 *file, pc_bitmap *out, pc_error *err) {
    if (file->format.coding == PC_KTX2_ETC1S) return pc_etc1s_decode(allocator, file, out, err);
    for (uint32_t level = 0; level < out->level_count; level++)
        if (!read_level(allocator, file, level, out, err)) return pc_fail_within(err, "KTX2 level %u", level);
    return true;
}

bool pc_ktx2_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    pc_ktx2 file;
    if (!pc_ktx2_open(encoded, &file, err)) return false;
    *out = file.shape;
    if (!allocator) return true;
    if (!pc_bitmap_allocate(allocator, out, err) || !read_levels(allocator, &file, out, err)) return false;
    for (uint32_t level = 0; pc_ktx2_is_crooked(&file) && level < out->level_count; level++)
        for (uint32_t layer = 0; layer < out->layer_count; layer++)
            pc_ktx2_straighten(&file, pc_bitmap_level(out, level), pc_bitmap_layer_data(out, layer, level));
    return true;
}
