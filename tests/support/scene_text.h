// Scene files that a test holds as text.
#pragma once

#include <petrichor/petrichor.h>

// It must load.
pc_scene_file load_scene_text(pc_engine *engine, const char *json);
