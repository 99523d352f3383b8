// A floor under a 3D scene that shows nothing but the shadows on it.
#pragma once

#include "stage.h"

// Add it after framing, which would count it.
bool add_ground(pc_engine *engine, stage *self, pc_error *err);
