// A font as a pack of outlines, for the library that has no FreeType. docs/packs.md has the layout.
#pragma once

#include "frame/font.h"
#include "pack/pack.h"

#define PC_PACK_FONT "FONT"
#define PC_PACK_GLYPHS "GLPH"
#define PC_PACK_KERNING "KERN"

// Every length is in the font's own units.
typedef struct pc_packed_font {
    int32_t units_per_em, ascent, descent, line_height;
} pc_packed_font;

// In order of code point. The first, with code point 0, is the sign for a missing glyph.
typedef struct pc_packed_glyph {
    uint32_t code_point;
    int32_t advance;
    uint64_t point_count;
    pc_place points;
} pc_packed_glyph;

// A contour starts at a move and returns to it. One control point before an end makes a quadratic curve, and two a
// cubic.
enum { PC_POINT_MOVE, PC_POINT_CONTROL, PC_POINT_END };
typedef struct pc_packed_point {
    int16_t kind, x, y;
} pc_packed_point;

// In order of the left glyph, then of the right.
typedef struct pc_packed_kerning {
    uint32_t left, right;
    int32_t shift;
} pc_packed_kerning;

// Whether every packed font has this character, if its source has: Latin letters, and common punctuation.
bool pc_font_always_packs(uint32_t code_point);
// Packs those, and the characters of `text`.
bool pc_font_pack(const pc_allocator *allocator, const pc_font_record *font, const char *text, pc_file *out,
                  pc_error *err);
