// A font's glyphs, through FreeType. They are not hinted, so they keep their shape and spacing at every size.
#include "frame/font.h"

#include "base/utf8.h"

#include <ft2build.h>
#include FT_ADVANCES_H
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_OUTLINE_H

#include <limits.h>
#include <string.h>

enum { UNITS_PER_PIXEL = 64 }; // FreeType's 26.6 fixed point.

struct pc_type_library {
    const pc_allocator *allocator;
    struct FT_MemoryRec_ memory;
    bool was_refused; // FreeType carries on without some of what it asks for, so its own codes do not tell.
    FT_Library freetype;
};

// ---- FreeType's memory

static void *allocate(FT_Memory memory, long size) {
    pc_type_library *self = memory->user;
    void *block = pc_allocate(self->allocator, 1, (size_t)size, NULL);
    self->was_refused |= !block;
    return block;
}

static void release(FT_Memory memory, void *block) { pc_release(((pc_type_library *)memory->user)->allocator, block); }

static void *reallocate(FT_Memory memory, long old_size, long size, void *old) {
    void *block = allocate(memory, size);
    if (!block) return NULL;
    if (old) memcpy(block, old, (size_t)(old_size < size ? old_size : size));
    release(memory, old);
    return block;
}

// Fails if a request was refused since the last check.
static bool check_memory(pc_type_library *self, pc_error *err) {
    bool was_refused = self->was_refused;
    self->was_refused = false;
    return !was_refused || pc_fail(err, PC_ERROR_MEMORY, "out of memory for a font");
}

// ---- Opening and closing

pc_type_library *pc_type_library_create(const pc_allocator *allocator, pc_error *err) {
    pc_type_library *self = pc_allocate(allocator, 1, sizeof *self, err);
    if (!self) return NULL;
    *self = (pc_type_library){allocator, .memory = {self, allocate, release, reallocate}};
    if (FT_New_Library(&self->memory, &self->freetype) == 0) FT_Add_Default_Modules(self->freetype);
    if (check_memory(self, err)) return self;
    pc_type_library_destroy(self);
    return NULL;
}

void pc_type_library_destroy(pc_type_library *library) {
    if (!library) return;
    if (library->freetype) FT_Done_Library(library->freetype);
    pc_release(library->allocator, library);
}

static FT_Face face_of(const pc_font_record *font) { return font->face; }

static float in_ems(const pc_font_record *font, FT_Long units) {
    return (float)units / (float)face_of(font)->units_per_EM;
}

bool pc_face_open(pc_type_library *library, pc_bytes file, pc_font_record *font, pc_error *err) {
    FT_Face face = NULL;
    FT_Error fault =
        file.size <= LONG_MAX ? FT_New_Memory_Face(library->freetype, file.data, (FT_Long)file.size, 0, &face) : 1;
    bool ok = check_memory(library, err);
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

void pc_face_close(pc_font_record *font) { FT_Done_Face(font->face); }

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
    const FT_GlyphSlotRec *slot = face_of(font)->glyph;
    if (render(font->face, key, largest_side) && slot->bitmap.width && slot->bitmap.rows)
        *out = (pc_glyph_bitmap){slot->bitmap.buffer, (int32_t)slot->bitmap.width, (int32_t)slot->bitmap.rows,
                                 slot->bitmap.pitch,  slot->bitmap_left,           slot->bitmap_top};
    return check_memory(face_of(font)->memory->user, err);
}
