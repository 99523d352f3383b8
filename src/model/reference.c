// Files that name files, as exporters write the names.
#include "base/utf8.h"
#include "model/reader.h"

// OBJ has no encoding, and Windows programs write their own. Nearly all of Western Europe's letters are Latin-1's.
static bool from_latin_1(const char *name, char out[PC_PATH_ROOM]) {
    bool is_utf8 = true;
    for (const char *rest = name; *rest;) is_utf8 &= pc_utf8_next(&rest) != PC_REPLACEMENT_CHARACTER;
    if (is_utf8 || strlen(name) >= PC_PATH_ROOM / 2) return false;
    for (const uint8_t *c = (const uint8_t *)name; *c; c++) out = (char *)pc_utf8_put((uint8_t *)out, *c);
    *out = '\0';
    return true;
}

// Windows and macOS ignore the case of names, so authors never learn that they have it wrong.
static bool open_named(const pc_reading *reading, const char *from, const char *name, pc_file_kind kind,
                       char path[PC_PATH_ROOM], pc_file *out, pc_error *err) {
    if (!pc_reference_path(from, name, kind, path, err)) return false;
    if (pc_reading_open(reading, path, kind, out, err)) return true;
    if (err->code != PC_ERROR_FILE || reading->options.source.open || !pc_file_mend_case(path, pc_folder_length(from)))
        return false;
    pc_error second = {0};
    if (pc_reading_open(reading, path, kind, out, &second)) return true;
    // A second message about the file would give away the true name of one that is beyond the root.
    if (second.code != PC_ERROR_FILE) *err = second;
    return false;
}

static bool open_reference(const pc_reading *reading, const char *from, const char *name, pc_file_kind kind,
                           char path[PC_PATH_ROOM], pc_file *out, pc_error *err) {
    char converted[PC_PATH_ROOM];
    if (open_named(reading, from, name, kind, path, out, err)) return true;
    if (err->code == PC_ERROR_FILE && from_latin_1(name, converted)
        && open_named(reading, from, converted, kind, path, out, err))
        return true;
    if (!pc_name_is_absolute(name) || err->code != PC_ERROR_FILE) return false;
    return pc_fail(err, PC_ERROR_FILE,
                   "%s: URLs and absolute paths are not followed, and no file of that name is beside the model", name);
}

bool pc_reference_read(pc_reading *reading, const char *from, const char *name, pc_file_kind kind,
                       char path[PC_PATH_ROOM], pc_model_file *out, pc_error *err) {
    *out = (pc_model_file){0};
    pc_file file;
    pc_error cause = {0};
    if (!open_reference(reading, from, name, kind, path, &file, &cause)) return *err = cause, false;
    // One large file can be named over and over.
    bool ok = pc_reading_take_bytes(reading, file.bytes.size, err)
              && (kind == PC_FILE_MATERIAL_LIBRARY ? pc_text_normalize(&file, err) : pc_file_own(&file, err));
    if (!ok) return pc_file_close(&file), pc_fail_within(err, "%s", path);
    *out = (pc_model_file){file.block, file.bytes.size};
    return true;
}
