// Reading and writing UTF-8.
#pragma once

#include <stdint.h>

enum { PC_REPLACEMENT_CHARACTER = 0xfffd };

// Reads one character of a terminated string and moves past it. Overlong forms, surrogates and the like give one
// replacement character for each maximal subpart, as section 3.9 of the Unicode Standard recommends.
uint32_t pc_utf8_next(const char **text);
// Writes one character in one to four bytes, and returns their end.
uint8_t *pc_utf8_put(uint8_t *out, uint32_t code);
