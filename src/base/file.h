// Whole files. Messages name the path.
#pragma once

#include "base/memory.h"

#include <petrichor/load.h>

#include <string.h>

// As PNG's does, it shows up a transfer that drops the top bit or changes line ends.
#define PC_PACK_SIGNATURE "\x89PCPK\r\n\x1a"
enum { PC_PACK_SIGNATURE_SIZE = 8, PC_PACK_ALIGNMENT = 16 };

static inline bool pc_is_pack(pc_bytes bytes) {
    return bytes.size >= PC_PACK_SIGNATURE_SIZE && memcmp(bytes.data, PC_PACK_SIGNATURE, PC_PACK_SIGNATURE_SIZE) == 0;
}

// Bytes, and whichever holds them: a block, a mapping or a source. {0} is closed.
typedef struct pc_file {
    pc_bytes bytes;
    const pc_allocator *allocator;
    uint8_t *block; // A zero byte follows its data, uncounted, for parsers of text.
    bool is_mapped;
    pc_file_source source;
} pc_file;

// Opens a regular file, which must be within `root` unless that is NULL. A pack is mapped, and any other is read.
bool pc_file_open(const pc_allocator *allocator, const char *path, const char *root, uint64_t most_bytes, pc_file *out,
                  pc_error *err);
// Makes sure that it is in a block. After a failure it is as it was.
bool pc_file_own(pc_file *file, pc_error *err);
void pc_file_close(pc_file *file);
// Whether it may be kept open for as long as anybody likes.
static inline bool pc_file_lasts(const pc_file *file) { return !file->source.open || file->source.lends; }
bool pc_check_file_size(uint64_t size, uint64_t most_bytes, pc_error *err);

// Reads a regular file into a block. pc_release() `*data`.
bool pc_file_read(const pc_allocator *allocator, const char *path, uint8_t **data, size_t *size, pc_error *err);
// Changes the case of letters from `start` on, where that names a file and the path as it is does not. Returns whether
// it changed any.
bool pc_file_mend_case(char *path, size_t start);

// Writes the pieces one after another. The file appears whole or not at all, and a failure leaves an older one alone.
bool pc_file_write(const char *path, const pc_bytes *pieces, size_t piece_count, pc_error *err);
// Does nothing if it is there. Its parent must be.
bool pc_folder_make(const char *path, pc_error *err);
