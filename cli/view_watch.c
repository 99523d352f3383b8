// Noticing saves by asking after each file. That works on any file system, and for editors that save by renaming.
#include "view.h"

#include <sys/stat.h>

// FNV-1a, a word at a time.
static uint64_t mix(uint64_t digest, uint64_t word) { return (digest ^ word) * 0x100000001b3u; }

static uint64_t mix_file(uint64_t digest, const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) return mix(digest, 0);
    const uint64_t facts[] = {file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
    for (size_t i = 0; i < COUNT_OF(facts); i++) digest = mix(digest, facts[i]);
    return digest;
}

uint64_t watch_digest(const stage *set, const settings *given) {
    uint64_t digest = 0xcbf29ce484222325u;
    for (uint32_t i = 0; i < set->info.file_count; i++) digest = mix_file(digest, set->info.files[i]);
    return given->environment ? mix_file(digest, given->environment) : digest;
}

bool watch_sees_save(watch *self, const stage *set, const settings *given, double seconds) {
    const double interval = 0.1;
    self->seconds += seconds;
    if (self->seconds < interval) return false;
    uint64_t before = self->latest;
    self->latest = watch_digest(set, given);
    self->seconds = 0;
    return self->latest != self->loaded && self->latest == before; // A file that is still changing is half written.
}
