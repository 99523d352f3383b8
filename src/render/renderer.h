// The engine's state for drawing scenes.
#pragma once

#include "render/draw_list.h"
#include "render/pose_store.h"

typedef struct pc_renderer {
    pc_pool environments;  // Of pc_environment_record.
    pc_environment studio; // Made when a view first needs it.
    pc_material_record default_material;
    pc_draw_sorter sorter; // These two are kept from frame to frame only for their memory.
    pc_order light_order;
    pc_pose_store poses;
    pc_pool questions; // For picking.
    pc_stream line_ends;
    pc_stream streaks;                          // Of rain.
    PC_ARRAY(struct pc_air_streak) streak_list; // Kept only for its memory.
    struct pc_lighting_state *lighting;         // Each of these is NULL until it is needed.
    struct pc_shadow_state *shadows;
} pc_renderer;

bool pc_renderer_create(pc_engine *engine, pc_error *err);
void pc_renderer_destroy(pc_engine *engine);
