// Where the flags put the camera of a model or a 3D scene.
#pragma once

#include "stage.h"

// It frames the scene once, so that the camera stays put when things move.
bool aim(pc_engine *engine, const settings *given, stage *self, pc_error *err);
// Takes the camera round its target, by a share of a whole turn from where aim() left it.
bool turn_table(pc_engine *engine, const stage *self, double turns, pc_error *err);
