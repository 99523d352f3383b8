// What the passes of an engine's last frame did.
#pragma once

#include <petrichor/petrichor.h>

typedef struct pass_totals {
    uint32_t count, draws;
    uint64_t triangles;
} pass_totals;

// Over the passes of that name. A `*` at its end stands for any ending.
pass_totals sum_passes(pc_engine *engine, const char *name);
