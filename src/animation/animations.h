// The engine's rigs, masks and players. Nothing in this folder knows of scenes.
#pragma once

#include "base/context.h"

typedef struct pc_animations {
    pc_pool rigs, masks, players;
} pc_animations;

bool pc_animations_create(pc_engine *engine, pc_error *err);
void pc_animations_destroy(pc_engine *engine);
