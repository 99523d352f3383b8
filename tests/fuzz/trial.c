#include "trial.h"

#include <petrichor/engine.h>

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum { MEBIBYTE = 1 << 20, MAX_LIVE_BYTES = 256 * MEBIBYTE };

// Small, so that a run is quick and whatever escapes them stands out.
static const pc_limits LIMITS = {.file_bytes = MEBIBYTE,
                                 .picture_side = 512,
                                 .decoded_bytes = 4 * (uint64_t)MEBIBYTE,
                                 .elements = 5000,
                                 .vertices = 30000,
                                 .nesting = 64,
                                 .seconds = 1};

static void insist(bool holds, const char *complaint) {
    if (holds) return;
    fprintf(stderr, "%s\n", complaint);
    abort();
}

static void *allocate(void *user, size_t size, size_t alignment) {
    trial *self = user;
    void *block = NULL;
    if (++self->requests == self->refused_request) return NULL;
    insist(size <= (size_t)(MAX_LIVE_BYTES - self->live_bytes), "the load takes memory far beyond its limits");
    if (posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size) != 0) return NULL;
    self->live_bytes += (long)malloc_usable_size(block);
    return block;
}

static void release(void *user, void *block) {
    ((trial *)user)->live_bytes -= (long)malloc_usable_size(block);
    free(block);
}

bool run_trial(const fuzz_target *target, trial *self, pc_error *err) {
    *err = (pc_error){0};
    self->path = self->input->files[0].path;
    self->allocator = (pc_allocator){allocate, release, self};
    self->options = pc_load_defaults();
    self->options.source = pc_memory_source(self->input->files);
    self->options.source.lends = true;
    self->options.limits = LIMITS;

    pc_engine_desc setup = pc_engine_defaults();
    setup.threads = 1;
    setup.allocator = self->allocator;
    bool ok = pc_engine_create(&setup, &self->engine, err) && target->use(self, err);
    pc_engine_destroy(self->engine);
    insist(self->live_bytes == 0, "memory has leaked");
    insist(ok || (err->code != PC_OK && err->message[0]), "a refusal gives no cause");
    insist(!ok || err->code == PC_OK, "a success has left an error behind");
    return ok;
}
