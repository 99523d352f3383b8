#include "files.h"

#include <string.h>
#include <sys/stat.h>

const char *name_in(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

stem stem_of(const char *file) {
    const char *text = name_in(file), *dot = strrchr(text, '.');
    return (stem){file, text, (int)(dot && dot > text ? (size_t)(dot - text) : strlen(text))};
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_finished(const char *name) {
    struct stat status;
    return stat(name, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

bool is_stream(const char *name) {
    struct stat status;
    return stat(name, &status) == 0 && !S_ISREG(status.st_mode);
}

bool is_same_file(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
