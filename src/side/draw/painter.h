// The end of what an engine keeps for drawing side views.
#pragma once

#include <petrichor/base.h>

void pc_side_painter_destroy(pc_engine *engine);
