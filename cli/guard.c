#include "guard.h"

#include "files.h"
#include "output.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool file_holds(const char *name, pc_bytes bytes) {
    struct stat status;
    if (stat(name, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size != bytes.size) return false;
    FILE *file = fopen(name, "rb");
    if (!file) return false;
    uint8_t block[BUFSIZ];
    size_t same = 0, size;
    while ((size = fread(block, 1, sizeof block, file)) > 0 && size <= bytes.size - same
           && memcmp(block, bytes.data + same, size) == 0)
        same += size;
    fclose(file);
    return same == bytes.size;
}

// A decoder that takes nothing. It goes by the bytes, since a model's name for a picture need not be the file's.
static bool watch_picture(void *user, const char *path, pc_bytes picture) {
    (void)path;
    guard *self = user;
    if (file_holds(self->output, picture)) self->has_met_output = true;
    return false;
}

static bool decode_nothing(void *user, pc_bytes picture, pc_import *import, pc_error *err) {
    (void)user, (void)picture, (void)import;
    return fail(err, "it is not a picture that the guard reads");
}

void post_guard(guard *self, settings *given) {
    *self = (guard){given->output, {PC_FILE_PICTURE, watch_picture, decode_nothing, self}, false};
    given->loading.decoders = &self->watcher;
    given->loading.decoder_count = 1;
}

bool check_guard(const guard *self, const stage *loaded, pc_error *err) {
    bool is_used = self->has_met_output;
    for (uint32_t i = 0; i < loaded->info.file_count; i++) is_used |= is_same_file(loaded->info.files[i], self->output);
    return !is_used
           || fail(err, "%s uses the picture %s, which its output would replace; choose another folder or name",
                   loaded->info.files[0], self->output);
}
