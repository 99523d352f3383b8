/// Where a load gets its files, how much it may use, and who decodes them. docs/loading.md has the rules.
#ifndef PETRICHOR_LOAD_H
#define PETRICHOR_LOAD_H

#include <petrichor/base.h>

/// A view of bytes that it does not own.
typedef struct pc_bytes {
    const uint8_t *data;
    size_t size;
} pc_bytes;

/// What a file is wanted as.
typedef enum pc_file_kind {
    PC_FILE_MODEL,
    PC_FILE_BUFFER,           ///< The bulk data of a model.
    PC_FILE_MATERIAL_LIBRARY, ///< Of an OBJ model.
    PC_FILE_MATERIAL,
    PC_FILE_PICTURE,
    PC_FILE_SCENE, ///< Or whatever else pc_scene_file_load() is given.
    PC_FILE_FONT,
    PC_FILE_SHADER,
    PC_FILE_IMPOSTOR,
    PC_FILE_TERRAIN, ///< The description in a folder of tiles.
    PC_FILE_HEIGHTS,
} pc_file_kind;

/// Gives files from memory, an archive or anywhere else. A file that another names is asked for by that one's folder
/// and the name, as in "cars/../paint/red.png". A scene file or a terrain keeps its source until it is destroyed, and a
/// terrain asks for tiles from a thread of its own.
typedef struct pc_file_source {
    /// On failure it fills `err`, which is never NULL, with PC_ERROR_FILE for a file that it lacks.
    bool (*open)(void *user, const char *path, pc_file_kind kind, pc_bytes *out, pc_error *err);
    void (*close)(void *user, pc_bytes bytes); ///< May be NULL.
    void *user;
    bool lends; ///< A model may go on using a pack's bytes in place, and close them when it is destroyed. Otherwise it
                ///< copies what it needs, and closes them before its load returns.
} pc_file_source;

typedef struct pc_memory_file {
    const char *path; ///< With no "." or ".." among its folders.
    pc_bytes bytes;
} pc_memory_file;

/// A source of these files, which end in one whose path is NULL. They are not copied.
PC_API pc_file_source pc_memory_source(const pc_memory_file *files);

/// What a load refuses, with PC_ERROR_LIMIT, before it allocates the memory.
typedef struct pc_limits {
    uint64_t file_bytes;    ///< Of any one file. Default: 4 GiB.
    uint64_t picture_side;  ///< In pixels. Default, and the most: 16,384.
    uint64_t decoded_bytes; ///< Of pixels, geometry and parsed text, in all. Default: 16 GiB.
    uint64_t elements;      ///< Nodes, primitives, materials and the like, in all. Default: 10 million.
    uint64_t vertices;      ///< In all. Default: 250 million.
    uint64_t nesting;       ///< Of JSON, and of a scene's groups. Default: 256. The most is 1,000.
    uint64_t seconds;       ///< That pc_scene_file_run_to() will simulate. Default: 100,000. The most is a million.
} pc_limits;

/// What has been counted against the limits that are totals.
typedef struct pc_usage {
    uint64_t decoded_bytes, elements, vertices;
} pc_usage;

/// Every load takes these, or NULL for the defaults. Start from pc_load_defaults().
typedef struct pc_load_options {
    uint32_t stamp;        ///< Set by pc_load_defaults(); leave it alone.
    pc_file_source source; ///< Default: {0}, for the file system.
    const char *root;      ///< A folder that no read of the file system may leave, by ".." or by a link. Default: NULL.
    pc_limits limits;
    pc_usage *usage; ///< Loads that share one are limited together. Default: NULL, for a count of the load's own.
    const struct pc_decoder *decoders; ///< They are asked in turn, before the library's own. See decoder.h.
    uint32_t decoder_count;
    bool allows_shaders; ///< Loads the bundles that a scene or a material names, which hold native code. Without this
                         ///< they are left out, with a warning. Default: false.
} pc_load_options;

PC_API pc_load_options pc_load_defaults(void);

#endif
