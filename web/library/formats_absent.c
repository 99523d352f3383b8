// Stands in for the readers and writers of every format that a pack spares a browser.
#include "image/codecs.h"
#include "image/grey.h"
#include "model/reader.h"

#include <petrichor/impostor.h>

#pragma clang diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

static bool cannot_read(const char *format, pc_error *err) {
    return pc_fail(err, PC_ERROR_UNSUPPORTED, "the web build does not read %s; make a pack of it", format);
}

static bool cannot_write(const char *format, pc_error *err) {
    return pc_fail(err, PC_ERROR_UNSUPPORTED, "the web build does not write %s", format);
}

bool pc_png_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    return cannot_read("PNG", err);
}
bool pc_png_read_grey(const pc_allocator *allocator, pc_bytes encoded, pc_grey *out, pc_error *err) {
    return cannot_read("PNG", err);
}
bool pc_jpeg_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    return cannot_read("JPEG", err);
}
bool pc_webp_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    return cannot_read("WebP", err);
}
bool pc_ktx2_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    return cannot_read("KTX2", err);
}
bool pc_gltf_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err) {
    return cannot_read("glTF", err);
}
bool pc_glb_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err) {
    return cannot_read("GLB", err);
}
bool pc_obj_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err) {
    return cannot_read("OBJ", err);
}

bool pc_png_write(const pc_allocator *allocator, const pc_pixels *pixels, const char *path, pc_error *err) {
    return cannot_write("PNG", err);
}
bool pc_image_save_jpeg(pc_engine *engine, pc_image image, const char *path, uint32_t quality, pc_error *err) {
    return cannot_write("JPEG", err);
}
bool pc_image_save_webp(pc_engine *engine, pc_image image, const char *path, uint32_t quality, pc_error *err) {
    return cannot_write("WebP", err);
}
bool pc_grey_save(const pc_allocator *allocator, const pc_grey *map, const char *path, pc_error *err) {
    return cannot_write("PNG", err);
}
bool pc_impostor_save(pc_engine *engine, const pc_impostor *impostor, const char *path, pc_error *err) {
    return cannot_write("impostors", err);
}
// NOLINTEND(misc-unused-parameters)
