// Runs the real program in the working folder, and keeps what it printed.
#pragma once

#include "support/check.h"

#include "image/pixel.h"

#include <jansson.h>

enum { LONGEST_CALL = 4096 }; // A call may name the checkout three times.

typedef struct contents {
    size_t size;
    char text[1 << 16];
} contents;

extern contents out, errors; // Of the last run.

bool exists(const char *name);
void read_file(const char *name, contents *into);
// The picture must have this size.
void read_picture(const char *name, uint32_t width, uint32_t height, pc_rgba8 *pixels);
// `words` must be on standard error; with NULL, that must be empty.
void expect(int status, const char *arguments, const char *words);
json_t *printed_json(void);

#define PYRAMID                                                                   \
    "v -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nv 0 1.5 0\nvt 0 0\nvt 3 0\nvt 1 3\n" \
    "f 1/1 2/2 5/3\nf 2/1 3/2 5/3\nf 3/1 4/2 5/3\nf 4/1 1/2 5/3\nf 4 3 2 1\n"
