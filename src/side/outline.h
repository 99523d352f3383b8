// From an element's descriptor to its outline, and tests against one.
#pragma once

#include "geometry/polygon.h"
#include "side/moment.h"

// What an outline points into. {0} is empty. It keeps its room, so a shape that changes stops allocating.
typedef struct pc_outline_store {
    PC_ARRAY(pc_vec2) points;
    PC_ARRAY(uint32_t) triangles;
} pc_outline_store;

// Room that is kept from one outline to the next.
typedef struct pc_outline_scratch {
    pc_outline_store store;
    PC_ARRAY(pc_vec3) corners;
    pc_polygon_scratch polygon;
} pc_outline_scratch;

// Whether the two have the same outline, given that they have the same points.
bool pc_outline_is_same(const pc_element_desc *a, const pc_element_desc *b);
// On failure `*outline` is still the one that `store` holds.
bool pc_outline_build(const pc_allocator *allocator, pc_outline_scratch *scratch, const pc_element_desc *desc,
                      pc_outline_store *store, pc_outline *outline, pc_error *err);
void pc_outline_store_release(const pc_allocator *allocator, pc_outline_store *store);
void pc_outline_scratch_release(const pc_allocator *allocator, pc_outline_scratch *scratch);

bool pc_outline_contains(const pc_outline *outline, pc_vec2 point);
// Whether the way from `from` to `to` enters it: if so, how far along it first does, and the edge that it crosses.
bool pc_outline_entry(const pc_outline *outline, pc_vec2 from, pc_vec2 to, float *share, pc_vec2 *edge);
