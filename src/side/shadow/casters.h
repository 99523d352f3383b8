// A scene's blockers where they stand at one moment, in a grid through which a lamp finds those near it.
#pragma once

#include "side/shadow/blocker.h"

// One part of a blocker, in place.
typedef struct pc_caster {
    const pc_element_record *element;
    const pc_edge *edges;
    uint32_t edge_count;
    pc_affine transform;
    pc_bounds bounds; // z is in metres.
} pc_caster;

typedef struct pc_posed_shadows {
    PC_ARRAY(pc_caster) casters;
    PC_ARRAY(uint32_t) starts, members; // Cell i holds the casters from members[starts[i]] up to the next cell's.
    pc_vec2 origin, cells_per_metre;
    uint32_t columns, rows;
} pc_posed_shadows;

// Of a posed scene. `*out` is NULL if nothing blocks, and else lasts until the scene changes or is asked again.
bool pc_shadows_pose(pc_engine *engine, pc_side_record *scene, float blend, const pc_posed_shadows **out,
                     pc_error *err);

typedef struct pc_cell_range {
    uint32_t left, right, bottom, top; // All four are within it.
} pc_cell_range;

typedef struct pc_caster_search {
    const pc_posed_shadows *shadows;
    pc_bounds bounds;
    pc_cell_range range;
    uint32_t column, row, next, end;
} pc_caster_search;

// Finds each caster whose bounds touch these, once. NULL is the end.
pc_caster_search pc_search_casters(const pc_posed_shadows *shadows, pc_bounds bounds);
const pc_caster *pc_next_caster(pc_caster_search *search);

bool pc_caster_contains(const pc_caster *caster, pc_vec2 place);
// With what is solid on its left even if the caster is mirrored, and measured from `origin`.
pc_edge pc_caster_edge(const pc_caster *caster, uint32_t index, pc_vec2 origin);
