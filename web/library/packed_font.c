// Stands in for frame/font.c: fonts that were packed as outlines, which need no FreeType.
#include "outline.h"

#include "base/utf8.h"
#include "frame/frames.h"

#include <stdlib.h>
#include <string.h>

// Made by tools/font_packer and cmake/Embed.cmake.
extern const unsigned char pc_built_in_font[];
extern const size_t pc_built_in_font_size;

// The record comes first, so that a pointer to it is a pointer to this.
typedef struct packed_font {
    pc_font_record record;
    struct pc_fonts *owner;
    const uint8_t *heap;
    const pc_packed_glyph *glyphs;
    const pc_packed_kerning *kerning;
    uint32_t glyph_count, kerning_count;
    float ems_per_unit;
} packed_font;

typedef struct pc_fonts {
    const pc_allocator *allocator;
    packed_font built_in;
    pc_pool loaded; // Of packed_font.
    float *scratch; // Of the latest glyph: its areas, and then its coverage.
} pc_fonts;

// ---- Opening and closing

static pc_fonts *start(pc_engine *engine, pc_error *err) {
    if (engine->frames->fonts) return engine->frames->fonts;
    const pc_allocator *allocator = &engine->context.allocator;
    pc_fonts *fonts = engine->frames->fonts = pc_allocate(allocator, 1, sizeof *fonts, err);
    if (fonts)
        *fonts =
            (pc_fonts){allocator, .loaded = {.allocator = allocator, .kind = "font", .item_size = sizeof(packed_font)}};
    return fonts;
}

static bool read_pack(pc_bytes bytes, packed_font *font, pc_error *err) {
    pc_pack_reader pack;
    uint32_t count;
    if (!pc_is_pack(bytes))
        return pc_fail(err, PC_ERROR_UNSUPPORTED,
                       "the web build has no FreeType, and reads only fonts that were packed for it");
    if (!pc_pack_open(bytes, &pack, err)) return false;
    const pc_packed_font *metrics = pc_pack_records(&pack, PC_PACK_FONT, sizeof *metrics, &count);
    font->glyphs = pc_pack_records(&pack, PC_PACK_GLYPHS, sizeof *font->glyphs, &font->glyph_count);
    font->kerning = pc_pack_records(&pack, PC_PACK_KERNING, sizeof *font->kerning, &font->kerning_count);
    if (!count || !font->glyph_count || metrics->units_per_em <= 0) return pc_pack_fail(&pack, "it holds no font");
    for (uint32_t i = 0; i < font->glyph_count; i++)
        pc_pack_array(&pack, font->glyphs[i].points, font->glyphs[i].point_count, sizeof(pc_packed_point));
    font->heap = pack.heap.data;
    font->ems_per_unit = 1 / (float)metrics->units_per_em;
    font->record.ascent = (float)metrics->ascent * font->ems_per_unit;
    font->record.descent = (float)metrics->descent * font->ems_per_unit;
    font->record.line_height = (float)metrics->line_height * font->ems_per_unit;
    return pc_pack_ok(&pack);
}

// A pack is used in place, and the copy is aligned for that.
static bool open_copy(pc_fonts *fonts, const void *data, size_t size, packed_font *out, pc_error *err) {
    pc_error own = {0};
    packed_font font = {.record.file = pc_allocate(fonts->allocator, size, 1, &own), .owner = fonts};
    if (font.record.file && read_pack((pc_bytes){memcpy(font.record.file, data, size), size}, &font, &own))
        return *out = font, true;
    pc_release(fonts->allocator, font.record.file);
    return pc_fail(err, own.code, "%s", own.message);
}

bool pc_font_create(pc_engine *engine, const void *data, size_t size, pc_font *out, pc_error *err) {
    *out = (pc_font){0};
    if (!data || !size) return pc_fail(err, PC_ERROR_ARGUMENT, "font has no data");
    pc_fonts *fonts = start(engine, err);
    pc_font handle = {0};
    packed_font *font = fonts ? pc_pool_add(&fonts->loaded, &handle.slot, &handle.generation, err) : NULL;
    if (!font) return false;
    if (!open_copy(fonts, data, size, font, err)) return pc_pool_remove(&fonts->loaded, handle.slot), false;
    *out = font->record.handle = handle;
    return true;
}

bool pc_font_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_font *out, pc_error *err) {
    *out = (pc_font){0};
    pc_reading reading;
    pc_file file;
    if (!pc_reading_start(&engine->context.allocator, options, &reading, err)
        || !pc_reading_open(&reading, path, PC_FILE_FONT, &file, err))
        return false;
    bool ok = pc_font_create(engine, file.bytes.data, file.bytes.size, out, err) || pc_fail_within(err, "%s", path);
    pc_file_close(&file);
    return ok;
}

const pc_font_record *pc_font_find(pc_engine *engine, pc_font font, pc_error *err) {
    pc_fonts *fonts = start(engine, err);
    if (!fonts) return NULL;
    if (font.slot || font.generation) return pc_pool_find(&fonts->loaded, font.slot, font.generation, err);
    bool is_open =
        fonts->built_in.owner || open_copy(fonts, pc_built_in_font, pc_built_in_font_size, &fonts->built_in, err);
    return is_open ? &fonts->built_in.record : NULL;
}

void pc_font_destroy(pc_engine *engine, pc_font font) {
    pc_fonts *fonts = engine->frames->fonts;
    pc_font_record *record = fonts ? pc_pool_find(&fonts->loaded, font.slot, font.generation, NULL) : NULL;
    if (!record) return;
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
    pc_release(fonts->allocator, fonts->built_in.record.file);
    pc_release(fonts->allocator, fonts->scratch);
    pc_release(fonts->allocator, fonts);
    engine->frames->fonts = NULL;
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
    const packed_font *self = (const packed_font *)font;
    const pc_packed_glyph wanted = {.code_point = code_point};
    const pc_packed_glyph *found = bsearch(&wanted, self->glyphs, self->glyph_count, sizeof wanted, compare_glyphs);
    if (found) return (uint32_t)(found - self->glyphs);
    return code_point == PC_REPLACEMENT_CHARACTER ? 0 : pc_font_glyph(font, PC_REPLACEMENT_CHARACTER);
}

float pc_font_advance(const pc_font_record *font, uint32_t glyph) {
    const packed_font *self = (const packed_font *)font;
    return (float)self->glyphs[glyph].advance * self->ems_per_unit;
}

float pc_font_kerning(const pc_font_record *font, uint32_t left, uint32_t right) {
    const packed_font *self = (const packed_font *)font;
    const pc_packed_kerning wanted = {left, right, 0};
    const pc_packed_kerning *found = bsearch(&wanted, self->kerning, self->kerning_count, sizeof wanted, compare_pairs);
    return found ? (float)found->shift * self->ems_per_unit : 0;
}

bool pc_font_rasterise(const pc_font_record *font, pc_glyph_key key, int32_t largest_side, pc_glyph_bitmap *out,
                       pc_error *err) {
    const packed_font *self = (const packed_font *)font;
    const pc_packed_glyph *glyph = &self->glyphs[key.glyph];
    const pc_outline outline = {(const pc_packed_point *)(self->heap + glyph->points), (size_t)glyph->point_count,
                                self->ems_per_unit * (float)key.size / PC_GLYPH_SIZE_STEPS,
                                (float)key.phase / PC_GLYPH_PHASES};
    pc_glyph_bitmap box = pc_outline_measure(&outline);
    *out = (pc_glyph_bitmap){0};
    if (!box.width || !box.height || box.width > largest_side || box.height > largest_side) return true;
    pc_fonts *fonts = self->owner;
    const size_t count = (size_t)box.width * (size_t)box.height + 1;
    pc_release(fonts->allocator, fonts->scratch);
    fonts->scratch = pc_allocate_zeroed(fonts->allocator, count, sizeof(float) + 1, err);
    if (!fonts->scratch) return false;
    uint8_t *coverage = (uint8_t *)(fonts->scratch + count);
    pc_outline_fill(&outline, box, fonts->scratch, coverage);
    box.rows = coverage;
    *out = box;
    return true;
}
