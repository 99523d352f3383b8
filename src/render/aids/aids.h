// What helps a player or a programmer to make sense of a view: picking, the x-ray and debug lines.
#pragma once

#include "render/shot.h"

// ---- pick.c

void pc_picks_create(pc_engine *engine);
void pc_picks_destroy(pc_engine *engine);
// Ties the waiting questions about a scene to the frame, whose fate they then share.
void pc_picks_claim(pc_engine *engine, pc_scene scene);
// Draws for those of them that no earlier view has. Call it for a view and then for each of its insets. The shot's top
// left lies at `left` and `top` of the target.
bool pc_pick_passes_add(const pc_shot *shot, int32_t left, int32_t top, pc_error *err);

// ---- xray.c and lines.c draw over the shot's frame.

bool pc_xray_passes_add(const pc_shot *shot, pc_error *err);
// The first widens the shot's depth to hold the lines, so it comes before the shot's own passes.
void pc_lines_fit_depth(pc_shot *shot);
bool pc_line_pass_add(const pc_shot *shot, pc_error *err);
