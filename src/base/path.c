#include "base/path.h"

#include <stdio.h>
#include <string.h>

bool pc_name_ends_with(const char *name, const char *suffix) {
    size_t length = strlen(name), suffix_length = strlen(suffix);
    if (length < suffix_length) return false;
    for (name += length - suffix_length; *name; name++, suffix++)
        if (pc_ascii_lower(*name) != *suffix) return false;
    return true;
}

size_t pc_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

void pc_path_simplify(char *path) {
    char *const start = path + (*path == '/'), *out = start;
    size_t depth = 0; // Folders written that a ".." can take back.
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        bool is_up = length == 2 && part[0] == '.' && part[1] == '.';
        if (is_up && depth > 0) {
            while (out > start && *--out != '/') {
            }
            depth--;
        } else if (length > 1 || (length == 1 && *part != '.')) {
            if (out > start) *out++ = '/';
            memmove(out, part, length);
            out += length;
            depth += !is_up;
        }
        part = next;
    }
    *out = '\0';
}

bool pc_name_is_absolute(const char *name) {
    size_t first_part = strcspn(name, "/\\");
    return name[first_part] && (first_part == 0 || name[first_part - 1] == ':');
}

static const char *last_part(const char *name) {
    const char *part = name + strlen(name);
    while (part > name && part[-1] != '/' && part[-1] != '\\') part--;
    return part;
}

// Any bytes at all make a buffer, and messages about a text quote it. So without this, a file could show any other.
static bool check_kind(const char *name, pc_file_kind kind, pc_error *err) {
    static const char *const endings[PC_FILE_HEIGHTS + 1][4] = {
        [PC_FILE_BUFFER] = {".bin", ".glbin", ".glbuf"},
        [PC_FILE_MATERIAL_LIBRARY] = {".mtl"},
        [PC_FILE_MATERIAL] = {".pcmat", ".pcpack"},
        [PC_FILE_IMPOSTOR] = {".json"},
    };
    char simple[PC_PATH_ROOM];
    pc_path_simplify(memcpy(simple, name, strlen(name) + 1));
    if (!endings[kind][0] || strncmp(simple, "../", strlen("../")) != 0) return true;
    for (const char *const *ending = endings[kind]; *ending; ending++)
        if (pc_name_ends_with(simple, *ending)) return true;
    return pc_fail(err, PC_ERROR_FILE, "%s: a name that leaves its file's folder is followed only if it ends in %s",
                   name, endings[kind][0]);
}

bool pc_reference_path(const char *from, const char *name, pc_file_kind kind, char path[PC_PATH_ROOM], pc_error *err) {
    if (!name[0]) return pc_fail(err, PC_ERROR_FORMAT, "the file name is empty");
    // Exporters write the paths of the author's machine, and authors then send the files in one folder.
    if (pc_name_is_absolute(name)) name = last_part(name);
    size_t folder_length = pc_folder_length(from);
    if (folder_length + strlen(name) >= PC_PATH_ROOM)
        return pc_fail(err, PC_ERROR_FILE, "%.40s...: the name is too long", name);
    snprintf(path, PC_PATH_ROOM, "%.*s%s", (int)folder_length, from, name);
    for (char *c = path + folder_length; *c; c++)
        if (*c == '\\') *c = '/';
    return check_kind(path + folder_length, kind, err);
}
