// Keeps a command from writing over a picture that its file uses, as `render crate.obj -o .` would over crate.png.
#pragma once

#include "stage.h"

#include <stdatomic.h>

typedef struct guard {
    const char *output;
    pc_decoder watcher;
    atomic_bool has_met_output; // A terrain reads its pictures on a thread of its own.
} guard;

// Makes the loads of `given` show it their pictures. It must outlive what they load.
void post_guard(guard *self, settings *given);
bool check_guard(const guard *self, const stage *loaded, pc_error *err);
