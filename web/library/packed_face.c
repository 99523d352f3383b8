// Stands in for frame/face.c: fonts that were packed as outlines, which need no FreeType.
#include "outline.h"

#include "base/utf8.h"

#include <stdlib.h>

struct pc_type_library {
    const pc_allocator *allocator;
    float *scratch; // Of the latest glyph: its areas, and then its coverage.
};

typedef struct packed_face {
    pc_type_library *library;
    const uint8_t *heap;
    const pc_packed_glyph *glyphs;
    const pc_packed_kerning *kerning;
    uint32_t glyph_count, kerning_count;
    float ems_per_unit;
} packed_face;

// ---- Opening and closing

pc_type_library *pc_type_library_create(const pc_allocator *allocator, pc_error *err) {
    pc_type_library *self = pc_allocate(allocator, 1, sizeof *self, err);
    if (self) *self = (pc_type_library){.allocator = allocator};
    return self;
}

void pc_type_library_destroy(pc_type_library *library) {
    if (!library) return;
    pc_release(library->allocator, library->scratch);
    pc_release(library->allocator, library);
}

static bool read_pack(pc_bytes bytes, packed_face *face, pc_font_record *font, pc_error *err) {
    pc_pack_reader pack;
    uint32_t count;
    if (!pc_is_pack(bytes))
        return pc_fail(err, PC_ERROR_UNSUPPORTED,
                       "the web build has no FreeType, and reads only fonts that were packed for it");
    if (!pc_pack_open(bytes, &pack, err)) return false;
    const pc_packed_font *metrics = pc_pack_records(&pack, PC_PACK_FONT, sizeof *metrics, &count);
    face->glyphs = pc_pack_records(&pack, PC_PACK_GLYPHS, sizeof *face->glyphs, &face->glyph_count);
    face->kerning = pc_pack_records(&pack, PC_PACK_KERNING, sizeof *face->kerning, &face->kerning_count);
    if (!count || !face->glyph_count || metrics->units_per_em <= 0) return pc_pack_fail(&pack, "it holds no font");
    for (uint32_t i = 0; i < face->glyph_count; i++)
        pc_pack_array(&pack, face->glyphs[i].points, face->glyphs[i].point_count, sizeof(pc_packed_point));
    face->heap = pack.heap.data;
    face->ems_per_unit = 1 / (float)metrics->units_per_em;
    font->ascent = (float)metrics->ascent * face->ems_per_unit;
    font->descent = (float)metrics->descent * face->ems_per_unit;
    font->line_height = (float)metrics->line_height * face->ems_per_unit;
    return pc_pack_ok(&pack);
}

bool pc_face_open(pc_type_library *library, pc_bytes file, pc_font_record *font, pc_error *err) {
    packed_face face = {.library = library};
    pc_error own = {0};
    if (!read_pack(file, &face, font, &own)) return pc_fail(err, own.code, "%s", own.message);
    packed_face *kept = font->face = pc_allocate(library->allocator, 1, sizeof face, err);
    if (!kept) return false;
    *kept = face;
    return true;
}

void pc_face_close(pc_font_record *font) {
    packed_face *face = font->face;
    pc_release(face->library->allocator, face);
}

// ---- Glyphs

static int order(uint32_t a, uint32_t b) { return (a > b) - (a < b); }

static int compare_glyphs(const void *a, const void *b) {
    return order(((const pc_packed_glyph *)a)->code_point, ((const pc_packed_glyph *)b)->code_point);
}

static int compare_pairs(const void *a, const void *b) {
    const pc_packed_kerning *first = a, *second = b;
    return first->left != second->left ? order(first->left, second->left) : order(first->right, second->right);
}

uint32_t pc_font_glyph(const pc_font_record *font, uint32_t code_point) {
    const packed_face *self = font->face;
    const pc_packed_glyph wanted = {.code_point = code_point};
    const pc_packed_glyph *found = bsearch(&wanted, self->glyphs, self->glyph_count, sizeof wanted, compare_glyphs);
    if (found) return (uint32_t)(found - self->glyphs);
    return code_point == PC_REPLACEMENT_CHARACTER ? 0 : pc_font_glyph(font, PC_REPLACEMENT_CHARACTER);
}

float pc_font_advance(const pc_font_record *font, uint32_t glyph) {
    const packed_face *self = font->face;
    return (float)self->glyphs[glyph].advance * self->ems_per_unit;
}

float pc_font_kerning(const pc_font_record *font, uint32_t left, uint32_t right) {
    const packed_face *self = font->face;
    const pc_packed_kerning wanted = {left, right, 0};
    const pc_packed_kerning *found = bsearch(&wanted, self->kerning, self->kerning_count, sizeof wanted, compare_pairs);
    return found ? (float)found->shift * self->ems_per_unit : 0;
}

bool pc_font_rasterise(const pc_font_record *font, pc_glyph_key key, int32_t largest_side, pc_glyph_bitmap *out,
                       pc_error *err) {
    const packed_face *self = font->face;
    const pc_packed_glyph *glyph = &self->glyphs[key.glyph];
    const pc_outline outline = {(const pc_packed_point *)(self->heap + glyph->points), (size_t)glyph->point_count,
                                self->ems_per_unit * (float)key.size / PC_GLYPH_SIZE_STEPS,
                                (float)key.phase / PC_GLYPH_PHASES};
    pc_glyph_bitmap box = pc_outline_measure(&outline);
    *out = (pc_glyph_bitmap){0};
    if (!box.width || !box.height || box.width > largest_side || box.height > largest_side) return true;
    pc_type_library *library = self->library;
    const size_t count = (size_t)box.width * (size_t)box.height + 1;
    pc_release(library->allocator, library->scratch);
    library->scratch = pc_allocate_zeroed(library->allocator, count, sizeof(float) + 1, err);
    if (!library->scratch) return false;
    uint8_t *coverage = (uint8_t *)(library->scratch + count);
    pc_outline_fill(&outline, box, library->scratch, coverage);
    box.rows = coverage;
    *out = box;
    return true;
}
