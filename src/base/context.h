// What the layers share of an engine.
#pragma once

#include "base/pool.h"
#include "base/workers.h"

// All that a reader, a codec or a device needs from its surroundings.
typedef struct pc_context {
    pc_allocator allocator;
    pc_workers *workers;      // May be NULL. Code that runs inside a job must be given NULL.
    pc_warning_sink warnings; // Never used from inside a job.
} pc_context;

// Each layer keeps its state behind a pointer whose type only it and the layers after it can see into.
struct pc_engine {
    pc_context context;
    pc_pool images;      // Of pc_bitmap.
    pc_pool scene_files; // Of pc_script.
    struct pc_device *device;
    struct pc_frames *frames;
    struct pc_animations *animations;
    struct pc_world *world;
    struct pc_renderer *renderer;
    struct pc_sides *sides;
    struct pc_side_painter *side_painter; // NULL until a side view is drawn.
};
