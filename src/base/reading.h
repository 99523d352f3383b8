// One load under way: its options, and what it has used of its limits.
#pragma once

#include "base/file.h"

enum { PC_PATH_ROOM = 4096, PC_MAX_NESTING = 1000 };

typedef struct pc_reading {
    const pc_allocator *allocator;
    pc_load_options options;
    pc_usage own_usage; // Unless the options bring one.
} pc_reading;

// Checks `options`, which may be NULL. There is nothing to release.
bool pc_reading_start(const pc_allocator *allocator, const pc_load_options *options, pc_reading *out, pc_error *err);
// The options for a load that is part of this one. They point into it.
pc_load_options pc_reading_share(pc_reading *reading);

// Each counts against a limit, or fails with PC_ERROR_LIMIT. Call them before allocating, and never inside a job.
bool pc_reading_take_bytes(pc_reading *reading, uint64_t count, pc_error *err);
bool pc_reading_take_elements(pc_reading *reading, uint64_t count, pc_error *err);
bool pc_reading_take_vertices(pc_reading *reading, uint64_t count, pc_error *err);

// Opens a file through the source, or within the root. Messages name the path.
bool pc_reading_open(const pc_reading *reading, const char *path, pc_file_kind kind, pc_file *out, pc_error *err);
