// The files that a packed scene names, as a source.
#pragma once

#include "pack/pack.h"

#define PC_PACK_FILES "FILE"

typedef struct pc_archived_file {
    const char *name; // Simplified, and from the scene's folder.
    pc_file_kind kind;
    pc_bytes bytes;
} pc_archived_file;

typedef struct pc_archive {
    const char *path;                 // Of the scene.
    PC_ARRAY(pc_archived_file) files; // In order of name, then of kind.
} pc_archive;

// What the archive calls a file that a load asks for by `path`.
bool pc_archive_name(const pc_archive *archive, const char *path, char name[PC_PATH_ROOM], pc_error *err);
// Whether it has the file. `*index` is where that is, or would go.
bool pc_archive_find(const pc_archive *archive, const char *name, pc_file_kind kind, size_t *index);
// It lasts as long as the archive.
pc_file_source pc_archive_source(pc_archive *archive);

// Lists the files of a pack, which must outlast the archive. pc_release() the list, even after a failure.
bool pc_archive_read(const pc_allocator *allocator, pc_pack_reader *pack, pc_archive *archive);
void pc_archive_write(const pc_archive *archive, pc_pack_writer *pack);
