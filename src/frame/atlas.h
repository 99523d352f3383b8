// Pages of glyph pictures, shared by every font and size so that mixed text is still one draw. A glyph stays where it
// is until its whole page is cleared, which happens only to a page that the open frame has not used.
#pragma once

#include "frame/font.h"

#include <petrichor/texture.h>

enum { PC_ATLAS_SIDE = 1024, PC_ATLAS_PAGES = 8, PC_ATLAS_GLYPHS = 3072 }; // 32 MiB at the most.

// In texels, with a clear texel all round. `width` is 0 for a blank glyph.
typedef struct pc_atlas_glyph {
    pc_glyph_key key;
    int32_t left, top; // Its top left corner from the pen, with y up.
    uint16_t x, y, width, height;
} pc_atlas_glyph;

typedef struct pc_atlas_page {
    pc_texture texture;
    uint64_t frame; // The last that used it.
    bool is_full;
    uint32_t glyph_count;
    pc_atlas_glyph *table; // Open addressing. An empty entry's size is 0.
    int32_t shelf_x, shelf_y, shelf_height;
} pc_atlas_page;

typedef struct pc_atlas {
    pc_atlas_page pages[PC_ATLAS_PAGES];
    uint32_t page_count;
} pc_atlas;

// Finds a glyph in a page, or adds it. `*out` is NULL if there is no room.
bool pc_atlas_glyph_in(pc_engine *engine, pc_atlas_page *page, const pc_font_record *font, pc_glyph_key key,
                       const pc_atlas_glyph **out, pc_error *err);
// A new page, or the one that has gone unused for the longest, cleared. `*out` is NULL if this frame uses them all.
bool pc_atlas_empty_page(pc_engine *engine, pc_atlas_page **out, pc_error *err);
// Keeps a page as it is until the frame ends.
void pc_atlas_hold(const pc_engine *engine, pc_atlas_page *page);
void pc_atlas_release(pc_engine *engine);
