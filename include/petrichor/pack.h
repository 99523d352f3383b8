/// Packs: a model, a picture, a material or a whole scene, decoded and ready to draw. Every load reads them.
///
/// Making one needs no engine, so it is also the way to load on another thread: make the pack there, and then load it
/// from pc_memory_source() on the engine's thread, which has only to upload it. docs/packs.md has the format.
#ifndef PETRICHOR_PACK_H
#define PETRICHOR_PACK_H

#include <petrichor/load.h>

/// A pack in memory.
typedef struct pc_pack pc_pack;

/// Start from pc_pack_defaults().
typedef struct pc_pack_desc {
    uint32_t stamp;   ///< Set by pc_pack_defaults(); leave it alone.
    const char *path; ///< Default: NULL, which is refused.
    /// PC_FILE_MODEL, PC_FILE_MATERIAL or PC_FILE_PICTURE, or by default PC_FILE_SCENE, for whatever
    /// pc_scene_file_load() takes.
    pc_file_kind kind;
    const pc_load_options *loading; ///< Default: NULL, for the defaults.
    uint32_t threads;               ///< As in pc_engine_desc, and so are the next two.
    pc_allocator allocator;
    pc_warning_sink warnings;
    const char *const *overrides; ///< As in pc_scene_file_desc. They are not stored, but the files that they name are.
    uint32_t override_count;
    /// Refuses, by name, what the library for browsers lacks, and stores fonts as outlines, which only that library
    /// reads. docs/web.md has the list. Default: false.
    bool for_web;
} pc_pack_desc;

PC_API pc_pack_desc pc_pack_defaults(void);
/// Reads the file and all that it names. It fails, with `*out` NULL, where a load would. Any thread may call it.
PC_API bool pc_pack_create(const pc_pack_desc *desc, pc_pack **out, pc_error *err);
/// They last as long as the pack.
PC_API pc_bytes pc_pack_bytes(const pc_pack *pack);
/// The file appears whole or not at all.
PC_API bool pc_pack_save(const pc_pack *pack, const char *path, pc_error *err);
/// NULL is allowed.
PC_API void pc_pack_destroy(pc_pack *pack);

#endif
