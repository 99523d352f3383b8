// What the readers of all formats share.
#pragma once

#include "base/path.h"
#include "image/bitmap.h"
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
bool pc_packed_read(pc_bytes contents, pc_document *document, pc_error *err); // The document borrows from them.

static inline const pc_allocator *pc_document_allocator(const pc_document *document) {
    return document->arena.allocator;
}

// Adds a line to the omissions, unless it is there already. Only lack of memory fails.
bool pc_document_omit(pc_document *document, pc_error *err, const char *format, ...) PC_PRINTF(3);
// Turns the failure in `*err` into an omission that starts with `what`, unless it is lack of memory or a limit.
bool pc_document_forgive(pc_document *document, const char *what, pc_error *err);

// Keeps a copy of an encoded picture. Fails if its header is not that of one we can read.
bool pc_document_add_image(pc_document *document, const char *name, pc_bytes encoded, uint32_t *index, pc_error *err);
// The same for the file that the file at `from` calls `name`. One that is missing or unreadable is an omission, and
// gives PC_NO_INDEX. `err` must not be NULL.
bool pc_document_add_image_file(pc_document *document, const char *from, const char *name, uint32_t *index,
                                pc_error *err);
// Keeps a copy of a picture that is decoded already, and has been counted against the limits.
bool pc_document_add_bitmap(pc_document *document, const char *name, const pc_bitmap *bitmap, uint32_t *index,
                            pc_error *err);
// The slot of each map's texture is the index of an image plus 1, or 0. `name` must last as long as the document.
bool pc_document_add_material(pc_document *document, const char *name, const pc_material_desc *desc, pc_error *err);
// Makes the tangents that a material's normal map needs. A mesh has one set, so the first to ask picks their UVs.
bool pc_document_make_tangents(const pc_document *document, uint32_t material, pc_geometry *geometry, pc_error *err);
// Makes the normals and tangents that the geometry lacks, and takes it over, even on failure.
bool pc_document_add_primitive(pc_document *document, pc_geometry *geometry, uint32_t material, pc_error *err);
// A node with no parent, transform or contents.
pc_document_node pc_document_empty_node(const char *name);

// For what comes whole from a pack or a decoder. The last does not look into geometry.
bool pc_geometry_check(const pc_geometry *geometry, pc_error *err);
uint32_t pc_geometry_joints_needed(const pc_geometry *geometry);
bool pc_document_check(const pc_document *document, pc_error *err);

// Reads the file that the file at `from` calls `name`, by the rules of pc_reference_path(), and gives its path. It
// forgives a name in the wrong case or in Latin-1. A material library comes as UTF-8. `err` must not be NULL.
bool pc_reference_read(pc_reading *reading, const char *from, const char *name, pc_file_kind kind,
                       char path[PC_PATH_ROOM], pc_model_file *out, pc_error *err);

// Puts the file in a block, drops a byte-order mark, and turns UTF-16 into UTF-8.
bool pc_text_normalize(pc_file *file, pc_error *err);
