/// Fonts, for text in a side view and in the overlay.
#ifndef PETRICHOR_FONT_H
#define PETRICHOR_FONT_H

#include <petrichor/maths.h>

/// Refers to a font, in the engine that made it only. Copy it freely; {0} means the built-in one.
typedef struct pc_font {
    uint32_t slot, generation;
} pc_font;

typedef enum pc_text_align { PC_ALIGN_LEFT, PC_ALIGN_CENTER, PC_ALIGN_RIGHT } pc_text_align;

#endif
