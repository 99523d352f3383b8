#include "device/gl/shorthand.h"

#include <stdio.h>
#include <string.h>

// Each temporary gets a space on both sides. It returns the length, and with no `out` only measures that.
static size_t write_in_full(const char *text, char *out) {
    uint32_t count = 0, depth = 0, outer_counts[PC_MAX_GLSL_DEPTH];
    size_t length = 0;
    for (; *text; text++) {
        char piece[16] = {*text};
        if (*text == '{' && depth < PC_MAX_GLSL_DEPTH) outer_counts[depth++] = count;
        if (*text == '}' && depth > 0) count = outer_counts[--depth];
        if (*text == '$') snprintf(piece, sizeof piece, " _%u ", ++count);
        if (*text == '@' && text[1]) snprintf(piece, sizeof piece, " _%u ", count - (uint32_t)(*++text - 'a'));
        if (out) memcpy(out + length, piece, strlen(piece) + 1);
        length += strlen(piece);
    }
    return length;
}

char *pc_glsl_in_full(const pc_allocator *allocator, const char *text, pc_error *err) {
    char *full = pc_allocate_zeroed(allocator, write_in_full(text, NULL) + 1, 1, err);
    if (full) write_in_full(text, full);
    return full;
}
