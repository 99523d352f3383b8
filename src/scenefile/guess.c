#include "scenefile/guess.h"

#include "base/path.h"

#include <stdio.h>

enum { LONGEST_COMPARED = 48 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// Insertions, deletions, changes and swaps of neighbours (Damerau's distance), whatever the case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j)
                best = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                             edits[i - 1][j - 1] + (pc_ascii_lower(a[i - 1]) != pc_ascii_lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1u);
            edits[i][j] = (uint8_t)best;
        }
    return edits[a_length][b_length];
}

void pc_guess_offer(pc_guess *guess, const char *name) {
    if (!name[0]) return;
    size_t distance = edit_distance(guess->wrong, least(guess->length, LONGEST_COMPARED), name,
                                    least(strlen(name), LONGEST_COMPARED));
    if (guess->nearest && distance >= guess->distance) return;
    guess->nearest = name;
    guess->distance = distance;
}

void pc_guess_offer_all(pc_guess *guess, const char *const *names) {
    for (; names && *names; names++) pc_guess_offer(guess, *names);
}

void pc_guess_offer_fields(pc_guess *guess, const pc_field_table *table) {
    for (size_t i = 0; i < table->count; i++)
        if (!table->fields[i].internal) pc_guess_offer(guess, table->fields[i].name);
}

const char *pc_guess_text(const pc_guess *guess, char *text, size_t size) {
    if (!guess->nearest) return "; there are none";
    snprintf(text, size, "; the nearest is \"%.80s\"", guess->nearest);
    return text;
}
