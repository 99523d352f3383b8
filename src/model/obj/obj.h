// An OBJ file as it is written (obj.c), before it is made into meshes (meshes.c).
#pragma once

#include "model/obj/library.h"

// Indices from 0, or PC_NO_INDEX.
typedef struct pc_obj_corner {
    uint32_t position, uv, normal;
} pc_obj_corner;

// A polygon, a chain of lines or some points.
typedef struct pc_obj_element {
    uint32_t first_corner, corner_count;
    uint32_t smoothing_group; // 0 for none.
    uint32_t line;
} pc_obj_element;

// Neighbouring elements that can go into one primitive.
typedef struct pc_obj_run {
    uint32_t object;
    pc_span object_name;
    uint32_t material; // In the library.
    pc_span material_name;
    pc_topology topology;
    uint32_t first_element, element_count;
} pc_obj_run;

typedef struct pc_obj {
    const pc_allocator *allocator;
    pc_document *document;
    pc_mtl_library library;
    PC_ARRAY(pc_vec3) positions;
    PC_ARRAY(pc_rgba) colors; // As written: none, or one for each position. Alpha is 0 where none was given.
    PC_ARRAY(pc_vec2) uvs;
    PC_ARRAY(pc_vec3) normals; // Of length 1, or 0 for one that is of no use.
    PC_ARRAY(pc_obj_corner) corners;
    PC_ARRAY(pc_obj_element) elements;
    PC_ARRAY(pc_obj_run) runs;
} pc_obj;

// As pc_array_push() and pc_allocate(), but the memory counts against the caller's limit.
#define pc_obj_push(obj, array, item, err)                                                   \
    (((array)->count < (array)->capacity                                                     \
      || pc_obj_grow(obj, &(array)->items, &(array)->capacity, sizeof *(array)->items, err)) \
     && ((array)->items[(array)->count++] = (item), true))
bool pc_obj_grow(const pc_obj *obj, void *items, size_t *capacity, size_t size, pc_error *err);
void *pc_obj_allocate(const pc_obj *obj, size_t count, size_t size, pc_error *err);

// Every index must have been checked.
bool pc_obj_make_meshes(pc_obj *obj, pc_error *err);
