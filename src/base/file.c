#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

static bool read_open_file(const pc_allocator *allocator, int file, const char *path, uint8_t **data, size_t *size,
                           pc_error *err) {
    struct stat status;
    if (fstat(file, &status) != 0) return fail_with_errno(path, "read", err);
    if (!S_ISREG(status.st_mode))
        return pc_fail(err, PC_ERROR_FILE, "%s: it is %s", path,
                       S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a regular file");
    size_t length = (size_t)status.st_size;
    uint8_t *bytes = pc_allocate(allocator, length + 1, 1, err);
    if (!bytes) return pc_fail_within(err, "%s", path);
    if (!read_exactly(file, path, bytes, length, err)) {
        pc_release(allocator, bytes);
        return false;
    }
    bytes[length] = 0;
    *data = bytes;
    *size = length;
    return true;
}

bool pc_file_read(const pc_allocator *allocator, const char *path, uint8_t **data, size_t *size, pc_error *err) {
    *data = NULL;
    *size = 0;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // Opening a pipe would otherwise wait for a writer.
    if (file < 0) return fail_with_errno(path, "open", err);
    bool ok = read_open_file(allocator, file, path, data, size, err);
    close(file);
    return ok;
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
