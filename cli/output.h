// What the program prints. Names from files and arguments are only ever text: never a terminal's control codes, and
// never broken UTF-8.
#pragma once

#include "command.h"

#include <jansson.h>

#define PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// A line on standard error, after the program's name.
void complain(const char *format, ...) PRINTF(1);
// Fills in an error as the library would, and returns false.
bool fail(pc_error *err, const char *format, ...) PRINTF(2);

// A copy of a name that is safe to print, cut short if it is very long.
typedef struct printable {
    char text[1280];
} printable;
printable printable_text(const char *text);

json_t *json_text(const char *text);
// Null for a number that JSON cannot hold.
json_t *json_number(double value);
// Prints a value on standard output and releases it. NULL, from a failed allocation, is a failure.
bool print_json(json_t *value, pc_error *err);

// Shows how far long work has come, if standard error is a terminal. The last step erases it.
void show_progress(const char *what, uint32_t done, uint32_t total);

static inline const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }
