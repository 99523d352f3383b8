// An engine's fonts, and the files that they are read from.
#include "frame/font.h"

#include "base/reading.h"
#include "frame/frames.h"

#include <string.h>

// Made by cmake/Embed.cmake.
extern const unsigned char pc_built_in_font[];
extern const size_t pc_built_in_font_size;

typedef struct pc_fonts {
    const pc_allocator *allocator;
    pc_type_library *library;
    pc_font_record built_in;
    pc_pool loaded; // Of pc_font_record.
} pc_fonts;

static pc_fonts *start(pc_engine *engine, pc_error *err) {
    if (engine->frames->fonts) return engine->frames->fonts;
    const pc_allocator *allocator = &engine->context.allocator;
    pc_fonts *fonts = engine->frames->fonts = pc_allocate(allocator, 1, sizeof *fonts, err);
    if (!fonts) return NULL;
    *fonts = (pc_fonts){
        .allocator = allocator,
        .library = pc_type_library_create(allocator, err),
        .loaded = {.allocator = allocator, .kind = "font", .item_size = sizeof(pc_font_record)},
    };
    if (!fonts->library) pc_font_release_all(engine);
    return engine->frames->fonts;
}

// Takes `file`, whether it succeeds or not.
static bool adopt(pc_engine *engine, uint8_t *file, size_t size, pc_font *out, pc_error *err) {
    pc_fonts *fonts = start(engine, err);
    pc_font handle = {0};
    pc_font_record *font = fonts ? pc_pool_add(&fonts->loaded, &handle.slot, &handle.generation, err) : NULL;
    if (font && pc_face_open(fonts->library, (pc_bytes){file, size}, font, err)) {
        font->file = file;
        *out = font->handle = handle;
        return true;
    }
    if (font) pc_pool_remove(&fonts->loaded, handle.slot);
    pc_release(&engine->context.allocator, file);
    return false;
}

bool pc_font_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_font *out, pc_error *err) {
    *out = (pc_font){0};
    pc_reading reading;
    pc_file file;
    if (!pc_reading_start(&engine->context.allocator, options, &reading, err)
        || !pc_reading_open(&reading, path, PC_FILE_FONT, &file, err))
        return false;
    if (!pc_file_own(&file, err)) return pc_file_close(&file), pc_fail_within(err, "%s", path);
    return adopt(engine, file.block, file.bytes.size, out, err) || pc_fail_within(err, "%s", path);
}

bool pc_font_create(pc_engine *engine, const void *data, size_t size, pc_font *out, pc_error *err) {
    *out = (pc_font){0};
    if (!data || !size) return pc_fail(err, PC_ERROR_ARGUMENT, "font has no data");
    uint8_t *file = pc_allocate(&engine->context.allocator, 1, size, err);
    return file && (adopt(engine, memcpy(file, data, size), size, out, err) || pc_fail_within(err, "font data"));
}

const pc_font_record *pc_font_find(pc_engine *engine, pc_font font, pc_error *err) {
    pc_fonts *fonts = start(engine, err);
    if (!fonts) return NULL;
    if (font.slot || font.generation) return pc_pool_find(&fonts->loaded, font.slot, font.generation, err);
    bool is_open =
        fonts->built_in.face
        || pc_face_open(fonts->library, (pc_bytes){pc_built_in_font, pc_built_in_font_size}, &fonts->built_in, err);
    return is_open ? &fonts->built_in : NULL;
}

void pc_font_destroy(pc_engine *engine, pc_font font) {
    pc_fonts *fonts = engine->frames->fonts;
    pc_font_record *record = fonts ? pc_pool_find(&fonts->loaded, font.slot, font.generation, NULL) : NULL;
    if (!record) return;
    pc_face_close(record);
    pc_release(fonts->allocator, record->file);
    pc_pool_remove(&fonts->loaded, font.slot);
}

void pc_font_release_all(pc_engine *engine) {
    pc_fonts *fonts = engine->frames->fonts;
    if (!fonts) return;
    for (uint32_t slot = 0; slot < fonts->loaded.slot_count; slot++) {
        const pc_font_record *font = pc_pool_at(&fonts->loaded, slot);
        if (font) pc_font_destroy(engine, font->handle);
    }
    pc_pool_release(&fonts->loaded);
    if (fonts->built_in.face) pc_face_close(&fonts->built_in);
    pc_type_library_destroy(fonts->library);
    pc_release(fonts->allocator, fonts);
    engine->frames->fonts = NULL;
}
