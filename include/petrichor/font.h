/// Fonts, for text in a side view and in the overlay.
///
/// Text is UTF-8, set from left to right with kerning. A line feed starts a line. Bytes that are not UTF-8, and
/// characters that the font lacks, show as U+FFFD or as the font's own sign for a missing glyph.
#ifndef PETRICHOR_FONT_H
#define PETRICHOR_FONT_H

#include <petrichor/load.h>
#include <petrichor/maths.h>

/// Refers to a font, in the engine that made it only. Copy it freely; {0} means the built-in one, DejaVu Sans.
typedef struct pc_font {
    uint32_t slot, generation;
} pc_font;

typedef enum pc_text_align { PC_ALIGN_LEFT, PC_ALIGN_CENTER, PC_ALIGN_RIGHT } pc_text_align;

/// Reads a TrueType or OpenType file. The font lasts until pc_font_destroy() or the engine's end.
PC_API bool pc_font_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_font *out,
                         pc_error *err);
/// The same from the bytes of such a file, which are copied.
PC_API bool pc_font_create(pc_engine *engine, const void *data, size_t size, pc_font *out, pc_error *err);
/// Does nothing for {0} or a font that is already gone.
PC_API void pc_font_destroy(pc_engine *engine, pc_font font);

/// The width of the longest line and the height of all the lines, in ems: multiply them by the size of the text.
PC_API bool pc_font_measure(pc_engine *engine, pc_font font, const char *text, pc_vec2 *out, pc_error *err);

#endif
