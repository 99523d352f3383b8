// Deep liquid. It bends what is behind it, so the world pass stops there, and a further one starts with the basins.
#pragma once

#include "side/basin/posed.h"
#include "side/draw/lamps.h"

enum { PC_BASINS_IN_A_LAYER = 16 }; // Each has a row of the wave map.

typedef struct pc_seen_basin {
    const pc_posed_element *element;
    pc_stand stand;
    pc_box box;    // From its floor to its highest wave.
    bool is_clear; // What is behind it shows.
    uint32_t first_ring, ring_count;
} pc_seen_basin;

// Basins at one depth, which share a split of the world pass.
typedef struct pc_basin_layer {
    uint32_t turn; // They come before this one, which may be the count of turns.
    pc_seen_basin basins[PC_BASINS_IN_A_LAYER];
    uint32_t count;
    pc_resource behind; // A copy of the frame under them, or 0 if none is clear.
    struct pc_basin_ring *rings;
    uint32_t ring_count;
} pc_basin_layer;

// What a layer needs within its pass.
typedef struct pc_basin_draws {
    pc_device_pipeline *pipelines[PC_BASINS_IN_A_LAYER];
    pc_draw rings;
} pc_basin_draws;

// ---- basins.c

// Fills `layer` with the next basins that the frame shows, from the turn `*cursor` on. It has none at the end.
void pc_find_basin_layer(const pc_picture *picture, uint32_t *cursor, pc_basin_layer *layer);
// Adds the pass that copies what they cover of `frame`.
bool pc_basin_copy_pass_add(pc_picture *picture, pc_basin_layer *layer, pc_resource frame, pc_error *err);
// Between passes.
bool pc_upload_basins(const pc_picture *picture, const pc_basin_layer *layer, pc_basin_draws *out, pc_error *err);
// `lit` has the pass's picture, lens and room, and `view` is its SideView block.
void pc_draw_basins(const pc_basin_layer *layer, const pc_basin_draws *draws, pc_lit_draw lit, pc_uniforms view);

// ---- basin_waves.c keeps the surfaces in the painter's wave map.

bool pc_upload_waves(const pc_picture *picture, const pc_posed_basin *basin, uint32_t row, pc_error *err);
// As `to_wave` in shaders/side/basin.glsl.
pc_vec4 pc_wave_mapping(const pc_posed_basin *basin, uint32_t row, float camera_x);

// ---- basin_rings.c

bool pc_record_basin_rings(pc_picture *picture, pc_basin_layer *layer, pc_error *err);
bool pc_upload_basin_rings(const pc_picture *picture, const pc_basin_layer *layer, pc_draw *draw, pc_error *err);
void pc_draw_basin_rings(const pc_picture *picture, const pc_seen_basin *basin, pc_draw draw, pc_uniforms view);
