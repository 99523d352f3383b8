// What stands behind a pc_font.
#pragma once

#include "base/context.h"

#include <petrichor/font.h>

// Lengths are in ems.
typedef struct pc_font_record {
    pc_font handle;
    void *face;    // From pc_face_open().
    uint8_t *file; // NULL for the built-in font.
    float ascent, descent, line_height;
} pc_font_record;

enum { PC_GLYPH_PHASES = 4, PC_GLYPH_SIZE_STEPS = 64 };

// One picture of one glyph.
typedef struct pc_glyph_key {
    pc_font font;
    uint32_t glyph;
    uint16_t size;  // Pixels to the em, times PC_GLYPH_SIZE_STEPS.
    uint16_t phase; // It is moved right by this many of a pixel's PC_GLYPH_PHASES parts.
} pc_glyph_key;

// Coverage, from the top row down.
typedef struct pc_glyph_bitmap {
    const uint8_t *rows;
    int32_t width, height, pitch;
    int32_t left, top; // Its top left corner from the pen, with y up.
} pc_glyph_bitmap;

// ---- font.c

// The type library starts, and the built-in font is opened, when they are first needed.
const pc_font_record *pc_font_find(pc_engine *engine, pc_font font, pc_error *err);
void pc_font_release_all(pc_engine *engine);

// ---- face.c, which the web build replaces

typedef struct pc_type_library pc_type_library; // What an engine's faces share.

pc_type_library *pc_type_library_create(const pc_allocator *allocator, pc_error *err);
void pc_type_library_destroy(pc_type_library *library);
// Sets the font's face and lengths. The file must outlast the face.
bool pc_face_open(pc_type_library *library, pc_bytes file, pc_font_record *font, pc_error *err);
void pc_face_close(pc_font_record *font);

// None of these three allocates.
uint32_t pc_font_glyph(const pc_font_record *font, uint32_t code_point);
float pc_font_advance(const pc_font_record *font, uint32_t glyph);
float pc_font_kerning(const pc_font_record *font, uint32_t left, uint32_t right);

// The bitmap lasts until the next call. It is empty for a glyph that is blank, damaged or over `largest_side`.
bool pc_font_rasterise(const pc_font_record *font, pc_glyph_key key, int32_t largest_side, pc_glyph_bitmap *out,
                       pc_error *err);
