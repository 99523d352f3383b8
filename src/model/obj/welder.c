#include "model/obj/welder.h"

#include <string.h>

enum { LONGEST_CHAIN = 12 }; // Twice the faces that meet at a usual vertex.

bool pc_obj_welder_start(const pc_obj *obj, pc_obj_welder *out, pc_error *err) {
    *out = (pc_obj_welder){.obj = obj, .overflow = {.allocator = obj->allocator, .key_words = 3}};
    out->newest = pc_obj_allocate(obj, obj->positions.count, sizeof *out->newest, err);
    if (out->newest) memset(out->newest, 0xff, obj->positions.count * sizeof *out->newest);
    return out->newest;
}

void pc_obj_welder_release(pc_obj_welder *welder) {
    pc_release(welder->obj->allocator, welder->vertices.items);
    pc_release(welder->obj->allocator, welder->older.items);
    pc_release(welder->obj->allocator, welder->newest);
    pc_release(welder->obj->allocator, welder->overflow_vertices.items);
    pc_key_set_release(&welder->overflow);
}

void pc_obj_welder_restart(pc_obj_welder *welder) {
    for (size_t i = 0; i < welder->vertices.count; i++)
        welder->newest[welder->vertices.items[i].position] = PC_NO_INDEX;
    welder->vertices.count = welder->older.count = welder->overflow_vertices.count = 0;
    pc_key_set_release(&welder->overflow);
}

static bool add_vertex(pc_obj_welder *welder, pc_obj_corner corner, uint32_t older, uint32_t *vertex, pc_error *err) {
    *vertex = (uint32_t)welder->vertices.count;
    return pc_obj_push(welder->obj, &welder->vertices, corner, err)
           && pc_obj_push(welder->obj, &welder->older, older, err);
}

static bool weld_in_overflow(pc_obj_welder *welder, pc_obj_corner corner, uint32_t *vertex, pc_error *err) {
    uint32_t number;
    if (!pc_key_set_add(&welder->overflow, (uint32_t[]){corner.position, corner.uv, corner.normal}, &number, err))
        return false;
    if (number == welder->overflow_vertices.count)
        return add_vertex(welder, corner, PC_NO_INDEX, vertex, err)
               && pc_obj_push(welder->obj, &welder->overflow_vertices, *vertex, err);
    *vertex = welder->overflow_vertices.items[number];
    return true;
}

bool pc_obj_weld(pc_obj_welder *welder, pc_obj_corner corner, uint32_t *vertex, pc_error *err) {
    uint32_t *newest = &welder->newest[corner.position], length = 0;
    for (uint32_t i = *newest; i != PC_NO_INDEX; i = welder->older.items[i], length++) {
        *vertex = i;
        if (welder->vertices.items[i].normal == corner.normal && welder->vertices.items[i].uv == corner.uv) return true;
    }
    if (length == LONGEST_CHAIN) return weld_in_overflow(welder, corner, vertex, err);
    if (!add_vertex(welder, corner, *newest, vertex, err)) return false;
    *newest = *vertex;
    return true;
}
