#include "model/import.h"
#include "scenefile/script.h"

bool pc_origin_add(pc_script *script, const char *path, pc_error *err) {
    pc_origin *origin = pc_arena_allocate(&script->arena, 1, sizeof *origin, err);
    if (!origin) return false;
    *origin = (pc_origin){script->origins, path,
                          .options = script->origin ? script->origin->options : pc_reading_share(&script->reading)};
    script->origin = script->origins = origin;
    return true;
}

static bool open_pack(pc_script *script, pc_origin *origin, pc_reading *reading, pc_error *err) {
    pc_pack_reader pack;
    if (!pc_pack_open(origin->file.bytes, &pack, err)) return false;
    if (!pc_pack_section(&pack, PC_PACK_TREE).data) return true;
    if (pc_pack_section(&pack, PC_PACK_FILES).data) {
        origin->archive.path = origin->path;
        origin->options.source = pc_archive_source(&origin->archive);
        if (!pc_archive_read(script->allocator, &pack, &origin->archive)) return false;
    }
    return pc_tree_read(reading, &origin->file, &origin->tree, err);
}

bool pc_origin_open(pc_script *script, pc_file_kind kind, pc_error *err) {
    pc_origin *origin = script->origin;
    pc_reading reading = {script->allocator, .options = origin->options};
    if (!pc_reading_open(&reading, origin->path, kind, &origin->file, err)) return false;
    if (pc_decoder_for(&reading, kind, origin->path, origin->file.bytes)) return true;
    return (pc_is_pack(origin->file.bytes) ? open_pack(script, origin, &reading, err)
                                           : pc_pack_check_name(origin->path, origin->file.bytes, err)
                                                 && pc_tree_read(&reading, &origin->file, &origin->tree, err))
           || pc_fail_within(err, "%s", origin->path);
}

void pc_origin_finish(pc_script *script, pc_origin *origin) {
    pc_release(script->allocator, origin->tree.block);
    origin->tree = (pc_tree){0};
    if (!origin->archive.path) pc_file_close(&origin->file);
}

void pc_origins_release(pc_script *script) {
    for (pc_origin *origin = script->origins; origin; origin = origin->earlier) {
        pc_origin_finish(script, origin);
        pc_release(script->allocator, origin->archive.files.items);
        pc_file_close(&origin->file);
    }
}
