#include "frame/font_pack.h"

#include "base/utf8.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum { CODE_POINTS = 0x110000 };

typedef struct font_packer {
    const pc_allocator *allocator;
    const pc_font_record *font;
    pc_pack_writer pack;
    PC_ARRAY(pc_packed_point) points; // Of one glyph.
    PC_ARRAY(uint32_t) glyphs;        // FreeType's number for each that is packed.
    bool has_failed;
} font_packer;

bool pc_font_always_packs(uint32_t code_point) {
    static const uint32_t ranges[][2] = {
        {0x0020, 0x007e}, // Basic Latin.
        {0x00a0, 0x017f}, // Latin-1 and Latin Extended-A.
        {0x2010, 0x2026}, // Dashes, quotation marks, the bullet and the ellipsis.
        {0x20ac, 0x20ac}, // The euro.
        {0x2190, 0x2193}, // Arrows.
        {PC_REPLACEMENT_CHARACTER, PC_REPLACEMENT_CHARACTER},
    };
    for (size_t i = 0; i < PC_COUNT_OF(ranges); i++)
        if (code_point >= ranges[i][0] && code_point <= ranges[i][1]) return true;
    return false;
}

static int add_point(font_packer *self, int16_t kind, const FT_Vector *at) {
    const pc_packed_point point = {kind, (int16_t)at->x, (int16_t)at->y};
    return self->has_failed |= !pc_array_push(self->allocator, &self->points, point, self->pack.err);
}

static int add_move(const FT_Vector *to, void *self) { return add_point(self, PC_POINT_MOVE, to); }
static int add_line(const FT_Vector *to, void *self) { return add_point(self, PC_POINT_END, to); }
static int add_quadratic(const FT_Vector *control, const FT_Vector *to, void *self) {
    return add_point(self, PC_POINT_CONTROL, control) || add_line(to, self);
}
static int add_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *self) {
    return add_point(self, PC_POINT_CONTROL, first) || add_quadratic(second, to, self);
}

// One that is damaged is blank, as it is when FreeType draws it.
static void add_glyph(font_packer *self, uint32_t code_point, uint32_t glyph) {
    static const FT_Outline_Funcs tracer = {add_move, add_line, add_quadratic, add_cubic, 0, 0};
    FT_Face face = self->font->face;
    pc_packed_glyph record = {.code_point = code_point};
    self->points.count = 0;
    if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) == 0 && face->glyph->format == FT_GLYPH_FORMAT_OUTLINE) {
        record.advance = (int32_t)face->glyph->advance.x;
        if (FT_Outline_Decompose(&face->glyph->outline, &tracer, self) == 0) record.point_count = self->points.count;
    }
    if (record.point_count)
        record.points = pc_pack_put(&self->pack, self->points.items, self->points.count, sizeof(pc_packed_point));
    pc_pack_append(&self->pack, PC_PACK_GLYPHS, &record, sizeof record);
    self->has_failed |= !pc_array_push(self->allocator, &self->glyphs, glyph, self->pack.err);
}

static void add_kerning(font_packer *self) {
    FT_Face face = self->font->face;
    for (uint32_t left = 0; FT_HAS_KERNING(face) && left < self->glyphs.count; left++)
        for (uint32_t right = 0; right < self->glyphs.count; right++) {
            FT_Vector shift = {0};
            FT_Get_Kerning(face, self->glyphs.items[left], self->glyphs.items[right], FT_KERNING_UNSCALED, &shift);
            const pc_packed_kerning record = {left, right, (int32_t)shift.x};
            if (record.shift) pc_pack_append(&self->pack, PC_PACK_KERNING, &record, sizeof record);
        }
}

bool pc_font_pack(const pc_allocator *allocator, const pc_font_record *font, const char *text, pc_file *out,
                  pc_error *err) {
    bool *is_used = pc_allocate_zeroed(allocator, CODE_POINTS, sizeof *is_used, err);
    if (!is_used) return false;
    while (*text) is_used[pc_utf8_next(&text)] = true;
    FT_Face face = font->face;
    font_packer self = {allocator, font, .pack = pc_pack_start(allocator, err)};
    const pc_packed_font metrics = {face->units_per_EM, face->ascender, -face->descender, face->height};
    pc_pack_append(&self.pack, PC_PACK_FONT, &metrics, sizeof metrics);
    add_glyph(&self, 0, 0);
    for (uint32_t code_point = 1; code_point < CODE_POINTS; code_point++) {
        const uint32_t glyph =
            is_used[code_point] || pc_font_always_packs(code_point) ? FT_Get_Char_Index(face, code_point) : 0;
        if (glyph) add_glyph(&self, code_point, glyph);
    }
    add_kerning(&self);
    pc_release(allocator, is_used);
    pc_release(allocator, self.points.items);
    pc_release(allocator, self.glyphs.items);
    if (self.has_failed) return pc_pack_abandon(&self.pack), false;
    return pc_pack_finish(&self.pack, out);
}
