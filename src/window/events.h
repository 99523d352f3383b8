// From SDL's events to pc_input. Frames and steps each hear of everything once, so each has a record of its own.
#pragma once

#include "sdl.h"

#include <petrichor/input.h>

typedef enum pc_listener { PC_FOR_FRAME, PC_FOR_STEP, PC_LISTENERS } pc_listener;

// Set `sdl` and leave the rest zero.
typedef struct pc_events {
    const pc_sdl *sdl;
    pc_input pending[PC_LISTENERS];
    SDL_GameController *gamepads[PC_MAX_GAMEPADS];
    bool knows_pointer;
} pc_events;

// Returns whether the program was asked to close. `scale` is the pixels in one of the desktop's units.
bool pc_events_poll(pc_events *events, float scale);
// Hands over all that a listener has not yet heard.
void pc_events_take(pc_events *events, pc_listener listener, pc_input *out);
void pc_events_release(pc_events *events);
