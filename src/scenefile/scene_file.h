// What the engine needs of scene files.
#pragma once

#include "base/context.h"

void pc_scene_files_create(pc_engine *engine);
// Releases the memory of those that are left. What they made goes with the rest of the engine.
void pc_scene_files_destroy(pc_engine *engine);
