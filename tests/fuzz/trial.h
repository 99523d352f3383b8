// One input, tried by one target in an engine of its own. The fuzzer and the tests both come through here.
#pragma once

#include "parcel.h"

typedef enum trial_depth {
    TRIAL_LOAD, // And use what was loaded.
    TRIAL_PACK, // Make a pack of it as well.
    TRIAL_DRAW, // Draw a model too.
} trial_depth;

typedef struct trial {
    const parcel *input;
    trial_depth depth;
    long refused_request; // The allocation that fails, counted from 1, or 0 for none.

    // run_trial() fills the rest.
    const char *path; // Of the first file.
    pc_engine *engine;
    pc_allocator allocator;
    pc_load_options options;
    _Atomic long requests, live_bytes;
} trial;

typedef struct fuzz_target {
    const char *name;
    const char *default_file; // The name of an input that gives none.
    bool (*use)(trial *self, pc_error *err);
} fuzz_target;

extern const fuzz_target fuzz_targets[]; // They end in one whose name is NULL.

// Tells whether the input was accepted. It aborts on a leak, on memory far beyond the limits, and on a refusal that
// gives no cause.
bool run_trial(const fuzz_target *target, trial *self, pc_error *err);
