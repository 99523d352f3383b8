#include "base/path.h"

#include <stdio.h>
#include <string.h>

static bool open_in_memory(void *user, const char *path, pc_file_kind kind, pc_bytes *out, pc_error *err) {
    (void)kind;
    char simple[PC_PATH_ROOM];
    if (snprintf(simple, sizeof simple, "%s", path) >= PC_PATH_ROOM)
        return pc_fail(err, PC_ERROR_FILE, "the name is too long");
    pc_path_simplify(simple);
    for (const pc_memory_file *file = user; file && file->path; file++)
        if (strcmp(file->path, simple) == 0) return *out = file->bytes, true;
    return pc_fail(err, PC_ERROR_FILE, "it is not among the files in memory");
}

pc_file_source pc_memory_source(const pc_memory_file *files) {
    return (pc_file_source){.open = open_in_memory, .user = (void *)files};
}
