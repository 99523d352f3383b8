// Fonts, through FreeType. Glyphs are not hinted, so they keep their shape and spacing at every size.
#include "frame/font.h"

#include "base/reading.h"
#include "base/utf8.h"
#include "frame/frames.h"

#include <ft2build.h>
#include FT_ADVANCES_H
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_OUTLINE_H

#include <limits.h>
#include <string.h>

// Made by cmake/Embed.cmake.
extern const unsigned char pc_built_in_font[];
extern const size_t pc_built_in_font_size;

enum { UNITS_PER_PIXEL = 64 }; // FreeType's 26.6 fixed point.

typedef struct pc_fonts {
    const pc_allocator *allocator;
    struct FT_MemoryRec_ memory;
    bool was_refused; // FreeType carries on without some of what it asks for, so its own codes do not tell.
    FT_Library library;
    pc_font_record built_in;
    pc_pool loaded; // Of pc_font_record.
} pc_fonts;

// ---- FreeType's memory

static void *allocate(FT_Memory memory, long size) {
    pc_fonts *fonts = memory->user;
    void *block = pc_allocate(fonts->allocator, 1, (size_t)size, NULL);
    fonts->was_refused |= !block;
    return block;
}

static void release(FT_Memory memory, void *block) { pc_release(((pc_fonts *)memory->user)->allocator, block); }

static void *reallocate(FT_Memory memory, long old_size, long size, void *old) {
    void *block = allocate(memory, size);
    if (!block) return NULL;
    if (old) memcpy(block, old, (size_t)(old_size < size ? old_size : size));
    release(memory, old);
    return block;
}

// Fails if a request was refused since the last check.
static bool check_memory(pc_fonts *fonts, pc_error *err) {
    bool was_refused = fonts->was_refused;
    fonts->was_refused = false;
    return !was_refused || pc_fail(err, PC_ERROR_MEMORY, "out of memory for a font");
}

// ---- Opening and closing

static pc_fonts *start(pc_engine *engine, pc_error *err) {
    if (engine->frames->fonts) return engine->frames->fonts;
    const pc_allocator *allocator = &engine->context.allocator;
    pc_fonts *fonts = engine->frames->fonts = pc_allocate(allocator, 1, sizeof *fonts, err);
    if (!fonts) return NULL;
    *fonts = (pc_fonts){
        .allocator = allocator,
        .memory = {fonts, allocate, release, reallocate},
        .loaded = {.allocator = allocator, .kind = "font", .item_size = sizeof(pc_font_record)},
    };
    if (FT_New_Library(&fonts->memory, &fonts->library) == 0) FT_Add_Default_Modules(fonts->library);
    if (!check_memory(fonts, err)) pc_font_release_all(engine);
    return engine->frames->fonts;
}

static float in_ems(const pc_font_record *font, FT_Long units) {
    return (float)units / (float)font->face->units_per_EM;
}

static bool open_face(pc_fonts *fonts, const uint8_t *data, size_t size, pc_font_record *font, pc_error *err) {
    FT_Face face = NULL;
    FT_Error fault = size <= LONG_MAX ? FT_New_Memory_Face(fonts->library, data, (FT_Long)size, 0, &face) : 1;
    bool ok = check_memory(fonts, err);
    if (ok && (fault || !FT_IS_SFNT(face)))
        ok = pc_fail(err, PC_ERROR_FORMAT, "it is not a TrueType or OpenType font, or it is damaged");
    if (ok && (!FT_IS_SCALABLE(face) || !face->units_per_EM || !face->charmap))
        ok = pc_fail(err, PC_ERROR_UNSUPPORTED, "the font has no outlines, or no table of Unicode characters");
    if (!ok) {
        if (face) FT_Done_Face(face);
        return false;
    }
    font->face = face;
    font->ascent = in_ems(font, face->ascender);
    font->descent = in_ems(font, -face->descender);
    font->line_height = in_ems(font, face->height);
    return true;
}

// Takes `file`, whether it succeeds or not.
static bool adopt(pc_engine *engine, uint8_t *file, size_t size, pc_font *out, pc_error *err) {
    pc_fonts *fonts = start(engine, err);
    pc_font handle = {0};
    pc_font_record *font = fonts ? pc_pool_add(&fonts->loaded, &handle.slot, &handle.generation, err) : NULL;
    if (font && open_face(fonts, file, size, font, err)) {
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
        fonts->built_in.face || open_face(fonts, pc_built_in_font, pc_built_in_font_size, &fonts->built_in, err);
    return is_open ? &fonts->built_in : NULL;
}

void pc_font_destroy(pc_engine *engine, pc_font font) {
    pc_fonts *fonts = engine->frames->fonts;
    pc_font_record *record = fonts ? pc_pool_find(&fonts->loaded, font.slot, font.generation, NULL) : NULL;
    if (!record) return;
    FT_Done_Face(record->face);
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
    if (fonts->library) FT_Done_Library(fonts->library); // It closes the built-in face.
    pc_release(fonts->allocator, fonts);
    engine->frames->fonts = NULL;
}

// ---- Glyphs

uint32_t pc_font_glyph(const pc_font_record *font, uint32_t code_point) {
    FT_UInt glyph = FT_Get_Char_Index(font->face, code_point);
    return glyph ? glyph : FT_Get_Char_Index(font->face, PC_REPLACEMENT_CHARACTER);
}

float pc_font_advance(const pc_font_record *font, uint32_t glyph) {
    FT_Fixed units = 0;
    return FT_Get_Advance(font->face, glyph, FT_LOAD_NO_SCALE, &units) ? 0 : in_ems(font, units);
}

float pc_font_kerning(const pc_font_record *font, uint32_t left, uint32_t right) {
    FT_Vector units = {0};
    return FT_Get_Kerning(font->face, left, right, FT_KERNING_UNSCALED, &units) ? 0 : in_ems(font, units.x);
}

static bool render(FT_Face face, pc_glyph_key key, int32_t largest_side) {
    FT_Size_RequestRec size = {FT_SIZE_REQUEST_TYPE_NOMINAL,
                               .height = key.size * UNITS_PER_PIXEL / PC_GLYPH_SIZE_STEPS};
    if (FT_Request_Size(face, &size) || FT_Load_Glyph(face, key.glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)
        || face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return false;
    FT_BBox box;
    FT_Outline_Translate(&face->glyph->outline, key.phase * UNITS_PER_PIXEL / PC_GLYPH_PHASES, 0);
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    FT_Pos longest = (largest_side - 2) * UNITS_PER_PIXEL; // Each end is rounded out to a whole pixel.
    return box.xMax - box.xMin <= longest && box.yMax - box.yMin <= longest
           && FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) == 0;
}

bool pc_font_rasterise(const pc_font_record *font, pc_glyph_key key, int32_t largest_side, pc_glyph_bitmap *out,
                       pc_error *err) {
    *out = (pc_glyph_bitmap){0};
    const FT_GlyphSlotRec *slot = font->face->glyph;
    if (render(font->face, key, largest_side) && slot->bitmap.width && slot->bitmap.rows)
        *out = (pc_glyph_bitmap){slot->bitmap.buffer, (int32_t)slot->bitmap.width, (int32_t)slot->bitmap.rows,
                                 slot->bitmap.pitch,  slot->bitmap_left,           slot->bitmap_top};
    return check_memory(font->face->memory->user, err);
}
