// A studio in a process of its own, so that a file which takes too long or kills it costs only that file.
#pragma once

#include "process.h"

#include <jansson.h>

// {0} is stopped.
typedef struct worker {
    process child;
    int channel; // A file's number goes one way, and its result comes back as a line of JSON.
} worker;

// Returns once the studio is open. The caller must have no threads.
bool worker_start(worker *self, const settings *given, pc_error *err);
// As studio_draw(). If the file passes the time limit or ends the process, the result says so and the worker is
// stopped.
json_t *worker_draw(worker *self, const settings *given, uint32_t file);
void worker_stop(worker *self);
