// What the parts of the window's test program share. They reach SDL directly, to play the user and the hardware.
#pragma once

#include "support/check.h"

#include <petrichor/petrichor.h>

#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

int run_own_context_tests(void);
