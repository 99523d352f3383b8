// A pass that is one triangle over its target, with a shader that starts from fullscreen.vert.
#pragma once

#include "frame/frames.h"

enum { PC_FULLSCREEN_INPUTS = 4 };

typedef struct pc_fullscreen_pass {
    const char *name;
    pc_pipeline_key key;
    pc_resource target;
    bool blends;                              // Over what the target holds. The key's `describe` may say how.
    const pc_rect *scissor;                   // May be NULL. Copied.
    pc_resource inputs[PC_FULLSCREEN_INPUTS]; // By the shader's bindings. Any may be 0.
    uint32_t filtered;                        // A bit for each of those that is read bilinearly.
    const void *block;                        // For binding 0. Copied.
    size_t block_size;
} pc_fullscreen_pass;

bool pc_fullscreen_pass_add(pc_engine *engine, pc_fullscreen_pass pass, pc_error *err);
