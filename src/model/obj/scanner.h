// The words and numbers of OBJ and MTL statements. A statement is a line, ended by LF, CR or both, less any comment;
// a backslash at its end joins it to the next.
#pragma once

#include "model/reader.h"

// A stretch of the file.
typedef struct pc_span {
    const char *text;
    size_t length;
} pc_span;

// For a "%.*s" in a message.
#define PC_SPAN_ARGUMENTS(span) (int)((span).length < 100 ? (span).length : 100), (span).text

typedef struct pc_scanner {
    const char *at; // The text ends at a zero byte.
    uint32_t line;  // Counted from 1.
} pc_scanner;

// Fails if a zero byte comes before the one that follows the text.
bool pc_scanner_start(pc_bytes text, pc_scanner *out, pc_error *err);
// Moves to the first word of the next statement, and returns it. It is empty at the end of the file.
pc_span pc_scan_keyword(pc_scanner *scanner);
// Skips what is left of the statement.
void pc_scan_finish(pc_scanner *scanner);

// Skips blanks, and tells whether the statement has more.
bool pc_scan_has_more(pc_scanner *scanner);
bool pc_scan_at_word_end(const pc_scanner *scanner);
pc_span pc_scan_word(pc_scanner *scanner);
// The rest of the statement as one name, which may hold spaces. Quotes around it are dropped.
pc_span pc_scan_name(pc_scanner *scanner);

// These take nothing and return false unless a number is next. They do not depend on the locale, and a comma
// between digits is a decimal mark.
bool pc_scan_float(pc_scanner *scanner, float *out);     // A whole word. "nan" and "inf" in any spelling give NaN.
bool pc_scan_integer(pc_scanner *scanner, int64_t *out); // Right at the cursor. Huge ones stay huge, but not exact.
// Reads up to `most` numbers, and returns how many there were.
uint32_t pc_scan_floats(pc_scanner *scanner, float *out, uint32_t most);
// Fails with a message about the next word, or the lack of one.
bool pc_scan_fail_number(pc_scanner *scanner, pc_error *err);

// Whether a span is `word`, which is in lower case, in either case.
bool pc_span_is(pc_span span, const char *word);
int pc_span_compare(pc_span a, pc_span b);
