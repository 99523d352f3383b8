// What the files of this folder share. The scene sees only side/roles.h.
#pragma once

#include "side/basin/posed.h"
#include "side/scene.h"
#include "weather/waves.h"

enum { PC_MAX_COLUMNS = 4096 };

// The liquid at rest.
typedef struct pc_basin_box {
    float left, right, bottom, level;
} pc_basin_box;

// Each array has a number for each column, and all are in one block, which `waves.heights` starts. Only a step or a
// splash changes the waves or their columns, so that a query cannot change what later steps do.
typedef struct pc_basin_state {
    pc_waves waves;
    float *before;  // The heights at the step before.
    float *load;    // The liquid that swimmers displace, in metres of depth.
    float *borne;   // The part of that which the surface has grown used to.
    float *surface; // The level plus the heights.
    uint32_t capacity;
    float level;     // That `surface` was made for, or NaN.
    bool has_begun;  // It has had a step or a splash.
    bool is_stirred; // Otherwise every height and speed is 0.
    bool is_loaded;  // Otherwise `load` and `borne` are.
} pc_basin_state;

// One swimmer's stay in one basin.
typedef struct pc_swim {
    pc_side_event latest;
    bool is_followed; // This step has dealt with it.
} pc_swim;

typedef PC_ARRAY(pc_swim) pc_swims;

struct pc_basins {
    pc_swims now, before;     // Each swimmer's are together.
    uint64_t round;           // How often the swimmers have been followed.
    PC_ARRAY(pc_vec2) points; // Room for one outline.
};

// ---- basin.c

pc_basin_box pc_basin_box_of(const pc_outline *outline, const pc_affine *transform);
static inline pc_basin_box pc_basin_box_now(const pc_element_record *basin) {
    return pc_basin_box_of(&basin->outline, &basin->placement.transform);
}
static inline bool pc_basin_box_is_empty(const pc_basin_box *box) {
    return !(box->right > box->left && box->level > box->bottom);
}
// Gives a settled basin the columns that it now asks for, ahead of a change to its waves.
bool pc_basin_begin(pc_engine *engine, pc_element_record *basin, pc_error *err);
// The basin of a handle, settled.
pc_element_record *pc_basin_find(pc_engine *engine, pc_element handle, pc_error *err);

// ---- splash.c

typedef struct pc_crossing {
    float x, width;
    pc_vec2 velocity;
    float depth; // Of what crosses.
} pc_crossing;

// The basin must have begun.
bool pc_basin_cross(pc_engine *engine, pc_element_record *basin, const pc_crossing *crossing, pc_error *err);

// ---- swimmers.c

// Raises their events, splashes, and adds to each basin's load.
bool pc_swimmers_step(pc_engine *engine, pc_side_record *scene, pc_error *err);
