#include "model/picture_file.h"

#include "model/import.h"

bool pc_picture_load(pc_reading *reading, const char *path, pc_bitmap *out, pc_error *err) {
    const pc_allocator *allocator = reading->allocator;
    pc_file file;
    *out = (pc_bitmap){0};
    if (!pc_reading_open(reading, path, PC_FILE_PICTURE, &file, err)) return false;
    const pc_decoder *decoder = pc_decoder_for(reading, PC_FILE_PICTURE, path, file.bytes);
    bool ok = decoder ? pc_decoder_read_picture(decoder, reading, file.bytes, out, err)
                      : pc_bitmap_admit(reading, file.bytes, err) && pc_bitmap_decode(allocator, file.bytes, out, err)
                            && pc_bitmap_keep(allocator, out, err);
    if (!ok) pc_bitmap_release(allocator, out);
    pc_file_close(&file);
    return ok || pc_fail_within(err, "%s", path);
}

bool pc_image_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_image *out, pc_error *err) {
    pc_reading reading;
    pc_bitmap bitmap;
    *out = (pc_image){0};
    return pc_reading_start(&engine->context.allocator, options, &reading, err)
           && pc_picture_load(&reading, path, &bitmap, err)
           && (pc_image_adopt(engine, &bitmap, out, err) || pc_fail_within(err, "%s", path));
}
