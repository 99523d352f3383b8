// The names of files, and what the file system says of them.
#pragma once

#include <stdbool.h>

// What follows the last slash.
const char *name_in(const char *path);

// A file's name without its folders and its extension.
typedef struct stem {
    const char *file, *text;
    int length;
} stem;
stem stem_of(const char *file);

bool is_folder(const char *path);
// Outputs appear whole or not at all, so one that is there is finished.
bool is_finished(const char *name);
// Whether it is there and is no regular file. A pipe or a device is written in place.
bool is_stream(const char *name);
bool is_same_file(const char *first, const char *second);
