// Numbers the distinct corners of a primitive, which become its vertices.
//
// Few corners share a position, so each position has a short chain of its vertices. That follows the file's own
// locality, where a hash table would miss the cache at every corner. Only the hub of a wide fan overflows into one.
#pragma once

#include "model/obj/obj.h"

typedef struct pc_obj_welder {
    const pc_obj *obj;
    PC_ARRAY(pc_obj_corner) vertices;
    PC_ARRAY(uint32_t) older; // For each vertex, the next in its position's chain, or PC_NO_INDEX.
    uint32_t *newest;         // For each position, the head of its chain, or PC_NO_INDEX.
    pc_key_set overflow;
    PC_ARRAY(uint32_t) overflow_vertices;
} pc_obj_welder;

// Release it even after a failure.
bool pc_obj_welder_start(const pc_obj *obj, pc_obj_welder *out, pc_error *err);
void pc_obj_welder_release(pc_obj_welder *welder);
// Forgets the vertices, in time that depends on their number alone.
void pc_obj_welder_restart(pc_obj_welder *welder);
bool pc_obj_weld(pc_obj_welder *welder, pc_obj_corner corner, uint32_t *vertex, pc_error *err);
