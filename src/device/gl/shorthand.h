// The shorthand in which the library keeps its GLSL ES. Temporaries are _1, _2 and so on, counted as they first appear,
// and the end of a block takes the count back to what it was at its start. "$" is the next of them, "@a" the latest,
// "@b" the one before, and so on to "@z". GLSL uses neither sign, so plain text is its own shorthand.
#pragma once

#include "base/memory.h"

enum { PC_MAX_GLSL_DEPTH = 256 };

// pc_release() the result.
char *pc_glsl_in_full(const pc_allocator *allocator, const char *text, pc_error *err);
