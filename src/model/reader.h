// What the readers of all formats share.
#pragma once

#include "model/document.h"

// A whole file in a block of its own, followed by a zero byte.
typedef struct pc_model_file {
    uint8_t *data;
    size_t size;
} pc_model_file;

// Each fills a document that the caller has set up, and that the caller releases after a failure. `path` is where
// `contents` came from. `err` is never NULL, and the caller puts the path in front of its message.
bool pc_gltf_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err);
bool pc_glb_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err);
bool pc_obj_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err);

static inline const pc_allocator *pc_document_allocator(const pc_document *document) {
    return document->arena.allocator;
}

// Adds a line to the omissions, unless it is there already. Only lack of memory fails.
bool pc_document_omit(pc_document *document, pc_error *err, const char *format, ...) PC_PRINTF(3);
// Turns the failure in `*err` into an omission that starts with `what`, unless it is lack of memory.
bool pc_document_forgive(pc_document *document, const char *what, pc_error *err);

// Keeps a copy of an encoded picture. Fails if its header is not that of one we can read.
bool pc_document_add_image(pc_document *document, const char *name, pc_bytes encoded, uint32_t *index, pc_error *err);
// Makes the normals and tangents that the geometry lacks, and takes it over, even on failure.
bool pc_document_add_primitive(pc_document *document, pc_geometry *geometry, uint32_t material, pc_error *err);
// A node with no parent, transform or contents.
pc_document_node pc_document_empty_node(const char *name);

enum { PC_PATH_ROOM = 4096 };

// Reads the file that the file at `from` calls `name`, and gives its path. Either slash separates folders. A URL or
// an absolute path is never followed: only its last part is looked for, beside `from`.
bool pc_reference_read(const pc_allocator *allocator, const char *from, const char *name, char path[PC_PATH_ROOM],
                       pc_model_file *out, pc_error *err);
// The path alone.
bool pc_reference_path(const char *from, const char *name, char path[PC_PATH_ROOM], pc_error *err);
// Whether a name ends in `suffix`, which is in lower case, in either case.
bool pc_name_ends_with(const char *name, const char *suffix);

// Drops a byte-order mark, and turns UTF-16 into UTF-8. On failure the file is as it was.
bool pc_text_normalize(const pc_allocator *allocator, pc_model_file *file, pc_error *err);

// tolower() depends on the locale.
static inline int pc_ascii_lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
