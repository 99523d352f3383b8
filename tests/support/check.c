#include "support/check.h"

#include "base/file.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail_test_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_error(const pc_error *err, pc_error_code code, const char *words, const char *file, int line) {
    if (err->code != code || !strstr(err->message, words))
        fail_test_at(file, line, "expected error %d with \"%s\", got error %d: %s", code, words, err->code,
                     err->message);
}

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance))
        fail_test_at(file, line, "%s is %.9g, not within %g of %.9g", what, actual, tolerance, expected);
}

static void *counted_allocate(void *user, size_t size, size_t alignment) {
    test_heap *heap = user;
    if (++heap->requests == heap->refused_request) return NULL;
    void *block = NULL;
    if (posix_memalign(&block, alignment, size) != 0) return NULL;
    heap->live_blocks++;
    return block;
}

static void counted_release(void *user, void *block) {
    ((test_heap *)user)->live_blocks--;
    free(block);
}

pc_allocator test_allocator(test_heap *heap) { return (pc_allocator){counted_allocate, counted_release, heap}; }

static char scratch_folder[256];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch_folder(void) {
    enum { OPEN_FOLDERS = 8 };
    nftw(scratch_folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

test_path scratch_path(const char *name) {
    if (!scratch_folder[0]) {
        const char *parent = getenv("TMPDIR");
        if (!parent || !*parent) parent = "/tmp";
        snprintf(scratch_folder, sizeof scratch_folder, "%s/petrichor-test-XXXXXX", parent);
        require(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
    }
    test_path path;
    require(snprintf(path.text, sizeof path.text, "%s/%s", scratch_folder, name) < (int)sizeof path.text);
    return path;
}

test_path write_scratch_file(const char *name, const void *data, size_t size) {
    test_path path = scratch_path(name);
    assert_ok(pc_file_write(path.text, &(pc_bytes){data, size}, 1, &err));
    return path;
}

test_path write_text(const char *name, const char *text) { return write_scratch_file(name, text, strlen(text)); }
