// The passes of a view, live or still. They are planned when the frame ends.
#pragma once

#include "frame/meter.h"
#include "frame/tiles.h"

#include <petrichor/view.h>

typedef struct pc_view_pane {
    pc_scene scene;
    pc_view_desc view; // Checked. Its inset is not followed.
    pc_vec2 min, max;
} pc_view_pane;

// A view and its insets, each over the one before.
typedef struct pc_view_stack {
    uint32_t count;
    pc_view_pane panes[1 + PC_MAX_INSETS];
} pc_view_stack;

typedef struct pc_view_request {
    pc_engine *engine;
    pc_view_stack stack;
    pc_resource target;
    bool is_still;
    float settled_stops; // Of a still's auto exposure.
    pc_crop crop;        // Of a still in tiles.
} pc_view_request;

bool pc_view_passes_add(const pc_view_request *request, pc_error *err);
// A pc_trial_function whose `user` is a still's request.
bool pc_view_trial_add(void *request, pc_target_shape shape, float exposure, pc_meter *meter, pc_error *err);
