// The pass that draws a scene into a frame: opaque meshes, then the sky, then blended meshes.
#pragma once

#include "frame/graph.h"

#include <petrichor/view.h>

typedef struct pc_scene_pass {
    pc_engine *engine;
    pc_scene scene;
    pc_view_desc view; // Checked, and naming an environment unless its intensity is 0.
    pc_resource frame, depth;
    pc_vec2 jitter; // In pixels.
    float mip_bias;
} pc_scene_pass;

bool pc_scene_pass_add(const pc_scene_pass *pass, pc_error *err);
