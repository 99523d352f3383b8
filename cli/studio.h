// An engine with its panorama, which draws one of render's files after another.
#pragma once

#include "command.h"

#include <jansson.h>

// It must not move while it is open.
typedef struct studio {
    const settings *given;
    pc_engine *engine;
    pc_environment panorama;
    json_t *warnings; // Since the present file was begun.
} studio;

// Close it even after a failure.
bool studio_open(studio *self, const settings *given, pc_error *err);
void studio_close(studio *self);
// What became of the file: its "status", "written" and "warnings", and any "error". NULL if memory ran out.
json_t *studio_draw(studio *self, uint32_t file);
