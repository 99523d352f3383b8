// Whole files. Messages name the path.
#pragma once

#include "base/memory.h"

typedef struct pc_bytes {
    const uint8_t *data;
    size_t size;
} pc_bytes;

// Reads a regular file. A zero byte follows the data, uncounted, for parsers of text. pc_release() `*data`.
bool pc_file_read(const pc_allocator *allocator, const char *path, uint8_t **data, size_t *size, pc_error *err);
// Writes the pieces one after another. The file appears whole or not at all, and a failure leaves an older one alone.
bool pc_file_write(const char *path, const pc_bytes *pieces, size_t piece_count, pc_error *err);
// Does nothing if it is there. Its parent must be.
bool pc_folder_make(const char *path, pc_error *err);
