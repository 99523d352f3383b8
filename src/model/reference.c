// Files that name files.
#include "model/reader.h"

#include <stdio.h>
#include <string.h>

bool pc_name_ends_with(const char *name, const char *suffix) {
    size_t length = strlen(name), suffix_length = strlen(suffix);
    if (length < suffix_length) return false;
    for (name += length - suffix_length; *name; name++, suffix++)
        if (pc_ascii_lower(*name) != *suffix) return false;
    return true;
}

static bool is_separator(char c) { return c == '/' || c == '\\'; }

// "/a", "\\server\a", "C:\a" and "https://host/a" are; "a:b.png" is not.
static bool is_absolute(const char *name) {
    size_t first_part = strcspn(name, "/\\");
    return name[first_part] && (first_part == 0 || name[first_part - 1] == ':');
}

static const char *last_part(const char *name) {
    const char *part = name + strlen(name);
    while (part > name && !is_separator(part[-1])) part--;
    return part;
}

bool pc_reference_path(const char *from, const char *name, char path[PC_PATH_ROOM], pc_error *err) {
    if (!name[0]) return pc_fail(err, PC_ERROR_FORMAT, "the file name is empty");
    // Exporters write the paths of the author's machine, and authors then send the files in one folder.
    if (is_absolute(name)) name = last_part(name);
    const char *slash = strrchr(from, '/');
    int folder_length = slash ? (int)(slash - from) + 1 : 0;
    if (snprintf(path, PC_PATH_ROOM, "%.*s%s", folder_length, from, name) >= PC_PATH_ROOM)
        return pc_fail(err, PC_ERROR_FILE, "%.40s...: the name is too long", name);
    for (char *c = path + folder_length; *c; c++)
        if (*c == '\\') *c = '/';
    return true;
}

bool pc_reference_read(const pc_allocator *allocator, const char *from, const char *name, char path[PC_PATH_ROOM],
                       pc_model_file *out, pc_error *err) {
    *out = (pc_model_file){0};
    if (pc_reference_path(from, name, path, err) && pc_file_read(allocator, path, &out->data, &out->size, err))
        return true;
    if (!is_absolute(name) || err->code == PC_ERROR_MEMORY) return false;
    return pc_fail(err, PC_ERROR_FILE,
                   "%s: URLs and absolute paths are not followed, and no file of that name is beside the model", name);
}
