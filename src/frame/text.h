// From a string to rectangles of a glyph atlas.
#pragma once

#include "base/arena.h"

#include <petrichor/font.h>
#include <petrichor/texture.h>

// In ems, with y up and the first baseline at 0. `uv_min` belongs to the top left corner.
typedef struct pc_glyph_quad {
    pc_vec2 min, max, uv_min, uv_max;
} pc_glyph_quad;

typedef struct pc_text_layout {
    pc_texture atlas; // White, with the glyphs in its straight alpha. It is good until the frame ends.
    const pc_glyph_quad *quads;
    uint32_t count;
    pc_vec2 min, max; // Around all its lines.
} pc_text_layout;

extern const char *const pc_text_align_names[4];

// Lays out UTF-8 with line feeds, for drawing at about `pixels_per_em`. Call it between passes. It allocates, apart
// from `arena`, only for glyphs that it has not met at that size.
bool pc_text_lay_out(pc_engine *engine, pc_font font, const char *string, pc_text_align align, float pixels_per_em,
                     pc_arena *arena, pc_text_layout *out, pc_error *err);
// The same for text that is drawn upright at exactly `pixels_per_em`, with its origin on a corner of a pixel. Every
// texel of a glyph then lands on one pixel.
bool pc_text_lay_out_on_pixels(pc_engine *engine, pc_font font, const char *string, pc_text_align align,
                               float pixels_per_em, pc_arena *arena, pc_text_layout *out, pc_error *err);
