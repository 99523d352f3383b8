// What render and bench share: a model, its light, and a camera that looks at it.
#pragma once

#include "command.h"

typedef struct stage {
    pc_scene scene;
    pc_view_desc view; // It stays put if the scene moves, unless it is one of the model's cameras.
    pc_vec3 center;    // Of the model.
} stage;

// All that it makes lasts until the engine's end.
bool set_stage(pc_engine *engine, const settings *given, stage *out, pc_error *err);
