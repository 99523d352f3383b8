#include "engine/web_pack.h"

#include "base/utf8.h"
#include "frame/font_pack.h"
#include "image/stored.h"
#include "model/packed/records.h"
#include "scenefile/scene_file.h"

#include <string.h>

// ---- Scenes

typedef struct fitting {
    pc_engine *engine;
    pc_archive *archive;
    PC_ARRAY(char) characters; // Of every text that has a font of its own.
} fitting;

static bool refuse_library(void *user, const char *library, pc_error *err) {
    (void)user;
    return pc_fail(err, PC_ERROR_UNSUPPORTED, "it needs %s, and the web build has none", library);
}

static bool check_built_in(const char *text, pc_error *err) {
    while (*text) {
        const char *start = text;
        const uint32_t code_point = pc_utf8_next(&text);
        if (code_point >= ' ' && !pc_font_always_packs(code_point))
            return pc_fail(err, PC_ERROR_UNSUPPORTED,
                           "the web build's own font has no \"%.*s\" (U+%04X); give the text a font from \"fonts\"",
                           (int)(text - start), start, code_point);
    }
    return true;
}

static bool note_text(void *user, pc_font font, const char *text, pc_error *err) {
    fitting *self = user;
    if (!font.generation) return check_built_in(text, err);
    const size_t length = strlen(text), count = self->characters.count;
    if (!pc_array_reserve(&self->engine->context.allocator, &self->characters, count + length + 1, err)) return false;
    memcpy(self->characters.items + count, text, length + 1);
    self->characters.count += length;
    return true;
}

static bool replace_font(void *user, pc_font font, const char *path, pc_error *err) {
    fitting *self = user;
    const pc_allocator *allocator = &self->engine->context.allocator;
    const pc_font_record *record = pc_font_find(self->engine, font, err);
    char name[PC_PATH_ROOM];
    size_t index;
    pc_file packed;
    if (!record || !pc_archive_name(self->archive, path, name, err)) return false;
    if (!pc_archive_find(self->archive, name, PC_FILE_FONT, &index))
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "a font that is packed already needs FreeType; start from the scene");
    if (!pc_font_pack(allocator, record, self->characters.items ? self->characters.items : "", &packed, err))
        return false;
    pc_bytes *bytes = &self->archive->files.items[index].bytes;
    pc_release(allocator, (void *)bytes->data);
    *bytes = packed.bytes;
    return true;
}

bool pc_web_prepare_scenes(pc_engine *engine, pc_archive *archive, pc_error *err) {
    fitting self = {.engine = engine, .archive = archive};
    bool ok =
        pc_scene_files_visit_needs(engine, &(pc_needs_visitor){refuse_library, note_text, replace_font, &self}, err);
    pc_release(&engine->context.allocator, self.characters.items);
    return ok;
}

// ---- Pictures

// Few desktop GPUs sample ASTC, and the web build has no decoder to fall back on.
static bool check_picture(pc_bytes stored, pc_error *err) {
    pc_bitmap bitmap;
    pc_error not_a_picture;
    return !pc_is_pack(stored) || !pc_bitmap_recall(stored, &bitmap, &not_a_picture)
           || bitmap.blocks < PC_BLOCKS_ASTC_4X4
           || pc_fail(err, PC_ERROR_UNSUPPORTED,
                      "it needs libastcenc, for its ASTC blocks, and the web build has none");
}

static bool check_images(pc_pack_reader *pack, pc_error *err) {
    uint32_t count;
    const pc_packed_list *images = pc_pack_records(pack, PC_PACK_IMAGES, sizeof *images, &count);
    for (uint32_t i = 0; i < count; i++) {
        const pc_bytes stored = {pc_pack_array(pack, images[i].items, images[i].count, 1), (size_t)images[i].count};
        if (pc_pack_ok(pack) && !check_picture(stored, err))
            return pc_fail_within(err, "image %u \"%s\"", i, pc_pack_text(pack, images[i].name));
    }
    return pc_pack_ok(pack);
}

static bool check_pack(const pc_allocator *allocator, pc_bytes bytes, uint32_t depth, pc_error *err) {
    enum { DEEPEST = 2 }; // A scene holds a material, which holds a picture. No load looks further.
    pc_pack_reader pack;
    pc_archive archive = {0};
    if (!pc_is_pack(bytes) || depth > DEEPEST) return true;
    bool ok = check_picture(bytes, err) && pc_pack_open(bytes, &pack, err) && check_images(&pack, err)
              && pc_archive_read(allocator, &pack, &archive);
    for (size_t i = 0; ok && i < archive.files.count; i++)
        ok = check_pack(allocator, archive.files.items[i].bytes, depth + 1, err)
             || pc_fail_within(err, "%s", archive.files.items[i].name);
    pc_release(allocator, archive.files.items);
    return ok;
}

bool pc_web_check_pictures(const pc_allocator *allocator, pc_bytes pack, pc_error *err) {
    return check_pack(allocator, pack, 0, err);
}
