#include "image/grey.h"

#include "image/stored.h"

static bool decode_grey(pc_reading *reading, pc_bytes bytes, pc_grey *out, pc_error *err) {
    pc_grey stored;
    if (!pc_is_pack(bytes))
        return pc_bitmap_admit(reading, bytes, err) && pc_png_read_grey(reading->allocator, bytes, out, err);
    if (!pc_grey_recall(bytes, &stored, err)) return false;
    const pc_bitmap header = {
        .width = stored.width, .height = stored.height, .format = PC_PIXEL_RGBA8, .layer_count = 1};
    if (!pc_bitmap_take(reading, &header, err)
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
