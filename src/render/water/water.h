// What stands behind a node's water, and what the files of this folder share.
#pragma once

#include "base/maths2d.h"
#include "render/drawables.h"
#include "weather/wave_grid.h"

#include "water_surface_shader.h"

#include <petrichor/water.h>

// The waves that splashes make. A lattice of cells covers the whole water, and the grid holds as much of it as it may.
typedef struct pc_swell {
    pc_waves grid;       // It has no arrays until the first splash.
    uint32_t lattice[2]; // Cells along X and Z.
    uint32_t first[2];   // Where the grid is in that.
    bool is_stirred;
    pc_device_texture *texture; // Heights and slopes.
    bool texture_is_stale;
} pc_swell;

typedef struct pc_water_record {
    pc_drawable drawable;
    pc_node_record *node;
    pc_water_desc desc;
    pc_mesh outline; // For picking.
    pc_swell swell;
} pc_water_record;

// ---- water.c

pc_water_record *pc_water_of(const pc_node_record *node); // Or NULL.

// ---- swell.c. Places are in the node's space.

pc_swell pc_swell_for(const pc_water_desc *desc);
void pc_swell_release(pc_engine *engine, pc_swell *swell);
float pc_swell_highest(const pc_swell *swell);
pc_vec2 pc_swell_corner(const pc_swell *swell);
bool pc_swell_push(pc_engine *engine, pc_swell *swell, pc_vec2 place, float width, float speed, pc_error *err);
void pc_swell_step(pc_swell *swell, const pc_water_desc *desc);
pc_wave_point pc_swell_at(const pc_swell *swell, pc_vec2 place);
bool pc_swell_upload(pc_engine *engine, pc_swell *swell, pc_error *err); // Between passes.

// ---- plan.c

enum { PC_MAX_MIRRORS = 2 };

typedef struct pc_seen_water {
    pc_water_record *water;
    float level;    // In the world.
    bool is_above;  // The eye is above it.
    pc_box covered; // Of the whole picture, in its clip space.
    int mirror;     // Or -1.
} pc_seen_water;

// A still's samples share it.
typedef struct pc_shot_water {
    pc_seen_water *seen;
    uint32_t count;
    const pc_water_record *around_eye; // Or NULL.
    pc_rect area;                      // Of the frame, that water may cover or show.
    size_t beyond_end;                 // The draws before this one are opaque, or are seen through water.
    pc_shot *mirrors[PC_MAX_MIRRORS];  // For each, a shot for each sample.
    uint32_t mirror_count;
    pc_resource colors, depths; // The copy of the frame.
} pc_shot_water;

// ---- mirror.c

// Prepares the shots of the reflection in a level, at `scale` of the size. `*out` is NULL if the tile needs none.
bool pc_mirror_prepare(const pc_shot *shot, float level, pc_box covered, float scale, pc_shot **out, pc_error *err);
bool pc_mirror_passes_add(const pc_shot *shot, pc_shot *mirrors, pc_error *err);

// ---- chop.c

void pc_chop_describe(const pc_shot *shot, const pc_water_record *water, pc_water_surface_block *block);
