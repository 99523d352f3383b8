#pragma once

#include "frame/graph.h"

#include <petrichor/view.h>

typedef struct pc_view_request {
    pc_engine *engine;
    pc_scene scene;
    pc_view_desc view; // Checked.
    pc_resource target;
    bool is_still;
} pc_view_request;

// Adds all that draws the view, as the scene stands when the frame ends.
bool pc_view_passes_add(const pc_view_request *request, pc_error *err);
