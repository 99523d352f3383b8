// The ground under a kind's plants.
#include "land/plants/plants.h"

bool pc_plant_find_ground(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    (void)engine;
    return !kind->desc.terrain.generation || pc_fail(err, PC_ERROR_ARGUMENT, "the plants' terrain is not a terrain");
}

bool pc_plant_footing(const pc_plant_kind *kind, pc_vec2 place, pc_footing *out) {
    (void)kind, (void)place;
    *out = (pc_footing){0, {0, 1, 0}};
    return true;
}
