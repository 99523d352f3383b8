// One element's blocker: the edges at which it stops light, in the element's own space.
#pragma once

#include "side/outline.h"
#include "side/roles.h"

// What is solid lies on its left, going from `a` to `b`.
typedef struct pc_edge {
    pc_vec2 a, b;
} pc_edge;

// Edges that lie near each other, and a box around them and what they enclose. Only a tile map has several.
typedef struct pc_blocker_part {
    uint32_t first, count;
    pc_box box;
} pc_blocker_part;

typedef struct pc_blocker_state {
    PC_ARRAY(pc_edge) edges;
    PC_ARRAY(pc_blocker_part) parts;
    pc_outline outline; // Of its named polygon, or around its text.
    pc_outline_store store;
    bool is_traced;
    uint64_t shape_version; // These two are what it was traced from.
    pc_text text;
} pc_blocker_state;

static inline bool pc_blocks_by_cells(const pc_element_desc *desc) {
    return desc->kind == PC_ELEMENT_TILES && !desc->blocker.point_count;
}

// Whether it or an element above it blocks.
bool pc_is_part_of_blocker(const pc_engine *engine, const pc_element_desc *desc);
// Brings `element->roles.blocker` up to date.
bool pc_blocker_trace(pc_engine *engine, pc_element_record *element, pc_error *err);
// Of a traced blocker, and a point of its own space.
bool pc_blocker_contains(const pc_element_record *element, pc_vec2 point);
