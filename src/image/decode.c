// From a file's bytes to pixels, within the limits of a load.
#include "image/pixel.h"
#include "image/stored.h"

static bool read_any(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    *out = (pc_bitmap){0};
    return pc_is_pack(encoded) ? pc_bitmap_recall(encoded, out, err) : pc_codec_read(allocator, encoded, out, err);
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

bool pc_bitmap_keep(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    if (!bitmap->borrowed) return true;
    pc_bitmap kept = *bitmap;
    kept.borrowed = false;
    for (kept.level_count = 0; kept.level_count < bitmap->level_count; kept.level_count++) {
        size_t size = pc_bitmap_level_size(bitmap, kept.level_count);
        void *level = pc_allocate(allocator, size, 1, err);
        if (!level) return pc_bitmap_release(allocator, &kept), false;
        kept.levels[kept.level_count] = memcpy(level, bitmap->levels[kept.level_count], size);
    }
    *bitmap = kept;
    return true;
}

static bool decode_grey(pc_reading *reading, pc_bytes bytes, pc_grey *out, pc_error *err) {
    pc_grey stored;
    if (!pc_is_pack(bytes))
        return pc_bitmap_admit(reading, bytes, err) && pc_png_read_grey(reading->allocator, bytes, out, err);
    if (!pc_grey_recall(bytes, &stored, err)
        || !pc_grey_create(reading->allocator, stored.width, stored.height, out, err))
        return false;
    memcpy(out->texels, stored.texels, (size_t)stored.width * stored.height * sizeof *stored.texels);
    return true;
}

bool pc_grey_load(pc_reading *reading, const char *path, pc_grey *out, pc_error *err) {
    pc_file file;
    *out = (pc_grey){0};
    if (!pc_reading_open(reading, path, PC_FILE_HEIGHTS, &file, err)) return false;
    bool ok = decode_grey(reading, file.bytes, out, err);
    pc_file_close(&file);
    if (ok) return true;
    pc_release(reading->allocator, out->texels);
    *out = (pc_grey){0};
    return pc_fail_within(err, "%s", path);
}
