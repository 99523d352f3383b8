// Finding the valid name that is most like a wrong one, for a message.
#pragma once

#include "base/fields.h"

#include <string.h>

// Set the first two fields and leave the rest zero.
typedef struct pc_guess {
    const char *wrong;
    size_t length;
    const char *nearest; // NULL until a name is offered.
    size_t distance;
} pc_guess;

static inline pc_guess pc_guess_for(const char *wrong) { return (pc_guess){.wrong = wrong, .length = strlen(wrong)}; }
void pc_guess_offer(pc_guess *guess, const char *name);
void pc_guess_offer_all(pc_guess *guess, const char *const *names); // They end in NULL. NULL is allowed.
void pc_guess_offer_fields(pc_guess *guess, const pc_field_table *table);
// "; the nearest is ..." or "; there are none", and returns `text`.
const char *pc_guess_text(const pc_guess *guess, char *text, size_t size);
#define PC_GUESS_TEXT(guess) pc_guess_text(guess, (char[128]){0}, 128)
