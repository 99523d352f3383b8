#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "base/file.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(const char *path, const char *action, pc_error *err) {
    char cause[128] = "unknown cause";
    strerror_r(errno, cause, sizeof cause);
    pc_error_set(err, PC_ERROR_FILE, "cannot %s: %s", action, cause);
    return pc_fail_within(err, "%s", path);
}

static bool read_exactly(int file, const char *path, uint8_t *data, size_t size, pc_error *err) {
    for (size_t done = 0; done < size;) {
        ssize_t count = read(file, data + done, size - done);
        if (count == 0) return pc_fail(err, PC_ERROR_FILE, "%s: it shrank while it was being read", path);
        if (count < 0 && errno != EINTR) return fail_with_errno(path, "read", err);
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool pc_check_file_size(uint64_t size, uint64_t most_bytes, pc_error *err) {
    return (size <= most_bytes && size < SIZE_MAX)
           || pc_fail(err, PC_ERROR_LIMIT, "it has %" PRIu64 " bytes, and the limit on file_bytes is %" PRIu64, size,
                      most_bytes);
}

// A file system that cannot map is no failure: the pack is read instead.
static bool map_if_pack(int file, pc_file *out) {
    uint8_t start[PC_PACK_SIGNATURE_SIZE];
    if (pread(file, start, sizeof start, 0) != sizeof start || !pc_is_pack((pc_bytes){start, sizeof start}))
        return false;
    void *mapping = mmap(NULL, out->bytes.size, PROT_READ, MAP_SHARED, file, 0);
    if (mapping == MAP_FAILED) return false;
    out->bytes.data = mapping;
    return out->is_mapped = true;
}

static bool check_regular(const struct stat *status, const char *path, pc_error *err) {
    return S_ISREG(status->st_mode)
           || pc_fail(err, PC_ERROR_FILE, "%s: it is %s", path,
                      S_ISDIR(status->st_mode) ? "a folder, not a file" : "not a regular file");
}

static bool read_open_file(int file, const char *path, uint64_t most_bytes, pc_file *out, pc_error *err) {
    struct stat status;
    if (fstat(file, &status) != 0) return fail_with_errno(path, "read", err);
    if (!check_regular(&status, path, err)) return false;
    if (!pc_check_file_size((uint64_t)status.st_size, most_bytes, err)) return pc_fail_within(err, "%s", path);
    out->bytes.size = (size_t)status.st_size;
    if (map_if_pack(file, out)) return true;
    out->bytes.data = out->block = pc_allocate(out->allocator, out->bytes.size + 1, 1, err);
    if (!out->block) return pc_fail_within(err, "%s", path);
    out->block[out->bytes.size] = 0;
    return read_exactly(file, path, out->block, out->bytes.size, err);
}

// Resolves the longest start of the path that exists, and returns whether that is all of it.
static bool resolve(const char *path, char resolved[PATH_MAX]) {
    char part[PATH_MAX];
    if (realpath(path, resolved)) return true;
    const int cause = errno;
    snprintf(part, sizeof part, "%s%s", *path == '/' ? "" : "./", path);
    resolved[0] = '\0';
    for (char *slash; (slash = strrchr(part, '/'));) {
        *slash = '\0';
        if (realpath(part[0] ? part : "/", resolved)) break;
    }
    errno = cause;
    return false;
}

// Beyond the root, a file that is absent gets the same message as one that is there.
static bool confine(const char *path, const char *root, char resolved[PATH_MAX], pc_error *err) {
    char folder[PATH_MAX];
    if (!realpath(root, folder)) return fail_with_errno(root, "find the root", err);
    const bool exists = resolve(path, resolved);
    const size_t length = folder[1] ? strlen(folder) : 0;
    if (strncmp(resolved, folder, length) != 0 || (resolved[length] != '/' && resolved[length] != '\0'))
        return pc_fail(err, PC_ERROR_FILE, "%s: it is outside the root, %s", path, root);
    return exists || fail_with_errno(path, "open", err);
}

bool pc_file_open(const pc_allocator *allocator, const char *path, const char *root, uint64_t most_bytes, pc_file *out,
                  pc_error *err) {
    *out = (pc_file){.allocator = allocator};
    char resolved[PATH_MAX];
    struct stat status;
    if (root && !confine(path, root, resolved, err)) return false;
    const char *target = root ? resolved : path;
    // Merely opening a device can set it going, and opening a pipe waits for a writer.
    if (stat(target, &status) == 0 && !check_regular(&status, path, err)) return false;
    int file = open(target, O_RDONLY | O_CLOEXEC | O_NONBLOCK | (root ? O_NOFOLLOW : 0));
    if (file < 0) return fail_with_errno(path, "open", err);
    bool ok = read_open_file(file, path, most_bytes, out, err);
    close(file);
    if (!ok) pc_file_close(out);
    return ok;
}

bool pc_file_own(pc_file *file, pc_error *err) {
    if (file->block) return true;
    const pc_allocator *allocator = file->allocator;
    const size_t size = file->bytes.size;
    uint8_t *block = pc_allocate(allocator, size + 1, 1, err);
    if (!block) return false;
    if (size) memcpy(block, file->bytes.data, size);
    block[size] = 0;
    pc_file_close(file);
    *file = (pc_file){{block, size}, allocator, .block = block};
    return true;
}

void pc_file_close(pc_file *file) {
    if (file->is_mapped) munmap((void *)file->bytes.data, file->bytes.size);
    if (file->source.close) file->source.close(file->source.user, file->bytes);
    if (file->block) pc_release(file->allocator, file->block);
    *file = (pc_file){0};
}

bool pc_file_read(const pc_allocator *allocator, const char *path, uint8_t **data, size_t *size, pc_error *err) {
    pc_file file;
    bool ok = pc_file_open(allocator, path, NULL, UINT64_MAX, &file, err) && pc_file_own(&file, err);
    if (!ok) pc_file_close(&file);
    *data = file.block;
    *size = file.bytes.size;
    return ok;
}

static bool differs_in_case_alone(const char *a, const char *b) {
    while (*a && pc_ascii_lower(*a) == pc_ascii_lower(*b)) a++, b++;
    return !*a && !*b;
}

// `path` ends in `name`. Of several that would do, it takes the first in order, whatever order the folder has.
static bool mend_last_part(const char *path, char *name) {
    char folder[PATH_MAX], best[NAME_MAX + 1] = "";
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    if (!listing) return false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (differs_in_case_alone(entry->d_name, name) && (!best[0] || strcmp(entry->d_name, best) < 0))
            snprintf(best, sizeof best, "%s", entry->d_name);
    closedir(listing);
    if (best[0]) memcpy(name, best, strlen(best) + 1);
    return best[0];
}

bool pc_file_mend_case(char *path, size_t start) {
    bool has_changed = false;
    for (char *name = path + start; *name;) {
        char *end = name + strcspn(name, "/");
        const char separator = *end;
        *end = '\0';
        bool exists = end == name || access(path, F_OK) == 0, is_mended = !exists && mend_last_part(path, name);
        *end = separator;
        if (!exists && !is_mended) return false;
        has_changed |= is_mended;
        name = end + (separator != '\0');
    }
    return has_changed;
}

static bool write_exactly(int file, pc_bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t count = write(file, bytes.data + done, bytes.size - done);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

static bool write_and_close(int file, const pc_bytes *pieces, size_t piece_count) {
    bool ok = file >= 0;
    for (size_t i = 0; ok && i < piece_count; i++) ok = write_exactly(file, pieces[i]);
    return file >= 0 && close(file) == 0 && ok;
}

// Creates a file in the folder of `path`, so that renaming it to `path` is atomic.
static int create_beside(const char *path, char name[PATH_MAX]) {
    enum { ATTEMPTS = 1000 };
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path) + 1 : 0;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (snprintf(name, PATH_MAX, "%.*s.petrichor-%ld-%d", folder_length, path, (long)getpid(), attempt)
            >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) return file;
    }
    return -1;
}

bool pc_file_write(const char *path, const pc_bytes *pieces, size_t piece_count, pc_error *err) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) // Renaming over a device or a pipe would replace it.
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), pieces, piece_count)
               || fail_with_errno(path, "write", err);
    char resolved[PATH_MAX], temporary[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path; // A symbolic link stays a link.
    int file = create_beside(target, temporary);
    if (write_and_close(file, pieces, piece_count) && rename(temporary, target) == 0) return true;
    fail_with_errno(path, "write", err);
    if (file >= 0) unlink(temporary);
    return false;
}

bool pc_folder_make(const char *path, pc_error *err) {
    return mkdir(path, 0777) == 0 || errno == EEXIST || fail_with_errno(path, "make the folder", err);
}
