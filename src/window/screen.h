// SDL's window, an engine that suits it, and the way from the engine's target to the display.
#pragma once

#include "sdl.h"

#include <petrichor/window.h>

// Set the first two fields and leave the rest zero.
typedef struct pc_screen {
    const pc_sdl *sdl;
    pc_allocator allocator;
    SDL_Window *window;
    SDL_GLContext context; // NULL on the cpu back end.
    pc_engine *engine;
    pc_texture target;
    uint32_t width, height;
    uint8_t *pixels; // On the cpu back end, room to read the target into.
} pc_screen;

bool pc_screen_open(pc_screen *screen, const pc_window_desc *desc, pc_error *err);
void pc_screen_close(pc_screen *screen);
// Replaces the target if the window has another size, and says so.
bool pc_screen_fit(pc_screen *screen, bool *resized, pc_error *err);
bool pc_screen_show(pc_screen *screen, pc_error *err);
