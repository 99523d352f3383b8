// Several files in one input, so that a fuzzer can change a model and the files that it names together.
//
// Each file starts with a line break and the line "#file NAME". Bytes before the first such line are a file too, so a
// plain file is a parcel of one.
#pragma once

#include <petrichor/load.h>

enum { PARCEL_MAX_FILES = 16, PARCEL_NAME_ROOM = 48 };

typedef struct parcel {
    pc_memory_file files[PARCEL_MAX_FILES + 1]; // For pc_memory_source(). The first is the one to load.
    char names[PARCEL_MAX_FILES][PARCEL_NAME_ROOM];
    size_t count;
} parcel;

// Each file gets a block of just its size, so that a sanitizer sees a read past its end.
void parcel_open(pc_bytes input, const char *default_name, parcel *out);
void parcel_close(parcel *self);
// It has no data if there is no such file.
pc_bytes parcel_find(const parcel *self, const char *name);
// A block for free().
pc_bytes exact_copy(pc_bytes bytes);
