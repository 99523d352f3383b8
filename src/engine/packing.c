// Making packs. A scene is packed by loading it, in an engine of its own, from a source that makes a pack of each file
// as it is asked for. So a pack holds just what a load reads, and has been loaded once already.
#include "engine/web_pack.h"
#include "image/stored.h"
#include "land/terrain/relief.h"
#include "model/import.h"
#include "model/picture_file.h"
#include "model/tree.h"
#include "pack/archive.h"
#include "scenefile/scene_file.h"

#include <petrichor/engine.h>
#include <petrichor/pack.h>
#include <petrichor/scene_file.h>

struct pc_pack {
    pc_allocator allocator;
    uint8_t *block;
    size_t size;
};

typedef struct packer {
    pc_engine *engine;
    pc_reading reading;  // Of the real files.
    pc_reading gathered; // Of those in the archive.
    pc_arena names;
    pc_archive archive; // Each file's bytes are a block.
} packer;

// ---- One file

static bool pack_document(packer *self, const char *path, pc_file_kind kind, pc_file *file, pc_file *out,
                          pc_error *err) {
    pc_document document;
    if (!pc_document_read(&self->reading, path, kind, file, &document, err)) return false;
    bool ok = pc_document_pack(&document, self->engine->context.workers, out, err) || pc_fail_within(err, "%s", path);
    bool is_loaded_next = self->archive.path; // A scene's models are, and that load will warn of the omissions.
    for (size_t i = 0; !is_loaded_next && i < document.omissions.count; i++)
        pc_warn(&self->engine->context.warnings, "%s: %s", path, document.omissions.items[i]);
    pc_document_release(&document);
    return ok;
}

static bool pack_tree(packer *self, pc_file *file, pc_file *out, pc_error *err) {
    pc_tree tree;
    if (!pc_tree_read(&self->reading, file, &tree, err)) return false;
    pc_pack_writer pack = pc_pack_start(self->reading.allocator, err);
    pc_pack_append(&pack, PC_PACK_TREE, tree.root, tree.size);
    pc_release(self->reading.allocator, tree.block);
    return pc_pack_finish(&pack, out);
}

static bool pack_picture(packer *self, const char *path, pc_file *out, pc_error *err) {
    pc_bitmap bitmap;
    bool ok = pc_picture_load(&self->reading, path, &bitmap, err)
              && pc_bitmap_store(self->reading.allocator, &bitmap, out, err);
    pc_bitmap_release(self->reading.allocator, &bitmap);
    return ok;
}

static bool pack_heights(packer *self, const char *path, pc_file *out, pc_error *err) {
    pc_grey map;
    bool ok = pc_grey_load(&self->reading, path, &map, err) && pc_grey_store(self->reading.allocator, &map, out, err);
    pc_release(self->reading.allocator, map.texels);
    return ok;
}

// `*out` is in a block. Fonts and shaders stay as they are, and so does a pack that is not of a model.
static bool pack_file(packer *self, const char *path, pc_file_kind kind, pc_file *out, pc_error *err) {
    pc_file file;
    *out = (pc_file){0};
    if (kind == PC_FILE_PICTURE) return pack_picture(self, path, out, err);
    if (kind == PC_FILE_HEIGHTS) return pack_heights(self, path, out, err);
    if (!pc_reading_open(&self->reading, path, kind, &file, err)) return false;
    if (kind == PC_FILE_MODEL || pc_decoder_for(&self->reading, kind, path, file.bytes))
        return pack_document(self, path, kind, &file, out, err);
    bool stays = kind == PC_FILE_FONT || kind == PC_FILE_SHADER || pc_is_pack(file.bytes);
    bool ok =
        stays ? pc_file_own(&file, err) : pc_pack_check_name(path, file.bytes, err) && pack_tree(self, &file, out, err);
    if (ok && stays) return *out = file, true;
    pc_file_close(&file);
    return ok || pc_fail_within(err, "%s", path);
}

// ---- A scene

static bool add_file(packer *self, const char *path, const char *name, pc_file_kind kind, size_t index, pc_error *err) {
    pc_archive *archive = &self->archive;
    pc_file packed;
    name = pc_arena_copy_text(&self->names, name, strlen(name), err);
    if (!name || !pc_array_reserve(self->reading.allocator, &archive->files, archive->files.count + 1, err)
        || !pack_file(self, path, kind, &packed, err))
        return false;
    pc_archived_file *place = archive->files.items + index;
    memmove(place + 1, place, (archive->files.count++ - index) * sizeof *place);
    *place = (pc_archived_file){name, kind, packed.bytes};
    return true;
}

// A source's message gets the path put in front of it, and ours have it already.
static bool fail_without_path(const char *path, pc_error *err) {
    const size_t length = strlen(path);
    if (strncmp(err->message, path, length) == 0 && strncmp(err->message + length, ": ", 2) == 0)
        memmove(err->message, err->message + length + 2, strlen(err->message + length + 2) + 1);
    return false;
}

static bool gather(void *user, const char *path, pc_file_kind kind, pc_bytes *out, pc_error *err) {
    packer *self = user;
    char name[PC_PATH_ROOM];
    size_t index;
    if (!pc_archive_name(&self->archive, path, name, err)) return false;
    const bool is_new = !pc_archive_find(&self->archive, name, kind, &index);
    if (is_new && !add_file(self, path, name, kind, index, err)) return fail_without_path(path, err);
    *out = self->archive.files.items[index].bytes;
    // A terrain reads its tiles only when they come into view.
    return !is_new || kind != PC_FILE_TERRAIN || pc_folder_visit_tiles(&self->gathered, path, err);
}

// For the first texture that shows a picture which has no levels of its own.
static bool add_levels(void *user, const char *path, const pc_texture_desc *use, pc_error *err) {
    packer *self = user;
    const pc_allocator *allocator = self->reading.allocator;
    char name[PC_PATH_ROOM];
    size_t index;
    pc_bitmap bitmap;
    if (!pc_archive_name(&self->archive, path, name, err)) return false;
    if (!pc_archive_find(&self->archive, name, PC_FILE_PICTURE, &index)) return true; // It is in a material's own pack.
    pc_bytes *bytes = &self->archive.files.items[index].bytes;
    if (!pc_bitmap_recall(*bytes, &bitmap, err)) return false;
    if (bitmap.level_count > 1 || bitmap.layer_count > 1 || bitmap.blocks) return true;
    const pc_pixel_format own_format = bitmap.format;
    if (use->linear && own_format == PC_PIXEL_SRGB8) bitmap.format = PC_PIXEL_RGBA8;
    bitmap.cutoff = use->cutoff;
    bitmap.made_by = pc_bitmap_recipe(&bitmap);
    pc_file stored = {0};
    bool ok = pc_bitmap_keep(allocator, &bitmap, err) && pc_bitmap_build_mips(allocator, &bitmap, err);
    bitmap.format = own_format;
    ok = ok && pc_bitmap_store(allocator, &bitmap, &stored, err);
    pc_bitmap_release(allocator, &bitmap);
    if (!ok) return false;
    pc_release(allocator, (void *)bytes->data);
    *bytes = stored.bytes;
    return true;
}

static bool load_once(packer *self, const pc_pack_desc *desc, pc_error *err) {
    self->archive.path = desc->path;
    self->gathered = self->reading;
    pc_load_options *options = &self->gathered.options;
    options->source = (pc_file_source){.open = gather, .user = self, .lends = true};
    options->usage = NULL;
    pc_scene_file_desc scene = pc_scene_file_defaults();
    scene.path = desc->path;
    scene.loading = options;
    scene.overrides = desc->overrides;
    scene.override_count = desc->override_count;
    bool ok = desc->kind == PC_FILE_MATERIAL
                  ? pc_material_load(self->engine, desc->path, options, &(pc_material){0}, err)
                  : pc_scene_file_load(self->engine, &scene, &(pc_scene_file){0}, err);
    return ok && pc_scene_files_visit_textures(self->engine, add_levels, self, err)
           && (!desc->for_web || pc_web_prepare_scenes(self->engine, &self->archive, err));
}

// The scene's own tree becomes that of the pack. A file that needed no other is the whole pack already.
static bool join_files(packer *self, pc_file_kind kind, pc_file *out, pc_error *err) {
    pc_archive *archive = &self->archive;
    char name[PC_PATH_ROOM];
    size_t index = 0;
    if (!pc_archive_name(archive, archive->path, name, err)) return false;
    pc_archive_find(archive, name, kind, &index);
    pc_archived_file *place = archive->files.items + index;
    pc_file scene = {place->bytes, self->reading.allocator, .block = (uint8_t *)place->bytes.data};
    memmove(place, place + 1, (--archive->files.count - index) * sizeof *place);
    pc_pack_reader own;
    pc_pack_open(scene.bytes, &own, err);
    const pc_bytes tree = pc_pack_section(&own, PC_PACK_TREE);
    if (!tree.data || pc_pack_section(&own, PC_PACK_FILES).data) return *out = scene, true;
    pc_pack_writer pack = pc_pack_start(self->reading.allocator, err);
    pc_pack_append(&pack, PC_PACK_TREE, tree.data, tree.size);
    pc_archive_write(archive, &pack);
    pc_file_close(&scene);
    return pc_pack_finish(&pack, out);
}

// ---- The public face

pc_pack_desc pc_pack_defaults(void) {
    const pc_engine_desc engine = pc_engine_defaults();
    return (pc_pack_desc){
        .stamp = PC_STAMP, .kind = PC_FILE_SCENE, .threads = engine.threads, .allocator = engine.allocator};
}

static bool check_desc(const pc_pack_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "pack", err)) return false;
    if (!desc->path) return pc_fail(err, PC_ERROR_ARGUMENT, "pack path is NULL");
    return desc->kind == PC_FILE_SCENE || desc->kind == PC_FILE_MODEL || desc->kind == PC_FILE_MATERIAL
           || desc->kind == PC_FILE_PICTURE
           || pc_fail(err, PC_ERROR_ARGUMENT, "pack kind must be that of a scene, a model, a material or a picture");
}

static bool make(const pc_pack_desc *desc, pc_file *out, pc_error *err) {
    const pc_allocator *allocator = &desc->allocator;
    const pc_engine_desc setup = {PC_STAMP, pc_backend_cpu(), desc->threads, desc->allocator, desc->warnings};
    const pc_file_kind kind = desc->kind == PC_FILE_SCENE && !pc_is_scene_name(desc->path) ? PC_FILE_MODEL : desc->kind;
    const bool is_alone = kind == PC_FILE_MODEL || kind == PC_FILE_PICTURE;
    packer self = {.names.allocator = allocator};
    bool ok = pc_reading_start(allocator, desc->loading, &self.reading, err)
              && pc_engine_create(&setup, &self.engine, err)
              && (is_alone ? pack_file(&self, desc->path, kind, out, err) : load_once(&self, desc, err));
    pc_engine_destroy(self.engine);
    ok = ok && (is_alone || join_files(&self, kind, out, err));
    if (ok && desc->for_web && !pc_web_check_pictures(allocator, out->bytes, err))
        ok = pc_fail_within(err, "%s", desc->path);
    for (size_t i = 0; i < self.archive.files.count; i++)
        pc_release(allocator, (void *)self.archive.files.items[i].bytes.data);
    pc_release(allocator, self.archive.files.items);
    pc_arena_release(&self.names);
    return ok;
}

bool pc_pack_create(const pc_pack_desc *desc, pc_pack **out, pc_error *err) {
    pc_file file = {0};
    *out = check_desc(desc, err) && make(desc, &file, err) ? pc_allocate(&desc->allocator, 1, sizeof **out, err) : NULL;
    if (!*out) return pc_file_close(&file), false;
    **out = (pc_pack){desc->allocator, file.block, file.bytes.size};
    return true;
}

pc_bytes pc_pack_bytes(const pc_pack *pack) { return (pc_bytes){pack->block, pack->size}; }

bool pc_pack_save(const pc_pack *pack, const char *path, pc_error *err) {
    return pc_file_write(path, &(pc_bytes){pack->block, pack->size}, 1, err);
}

void pc_pack_destroy(pc_pack *pack) {
    if (!pack) return;
    const pc_allocator allocator = pack->allocator;
    pc_release(&allocator, pack->block);
    pc_release(&allocator, pack);
}
