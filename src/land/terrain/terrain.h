// What stands behind a node's terrain.
#pragma once

#include "base/system.h"
#include "land/record_buffers.h"
#include "land/terrain/ground.h"
#include "land/terrain/relief.h"

#include "terrain_shader.h"

enum {
    PC_PATCH_CELLS = 8, // Along a side of the one mesh, of which all the ground is drawn as instances.
    PC_KEPT_TILES = 9,  // For pc_ground_sample().
};

typedef struct pc_kept_tile {
    uint32_t tile;
    uint64_t used_at; // 0 while it holds none.
    uint16_t *heights;
} pc_kept_tile;

// What is known of a folder's tiles. Jobs share it under the lock, and the loader never touches it.
typedef struct pc_tile_notes {
    pc_lock lock;
    pc_kept_tile kept[PC_KEPT_TILES];
    uint64_t clock;
    bool *is_damaged;
    uint32_t damaged_count;
    uint32_t untold_count; // Of the faults that no warning has covered yet, and the first of them.
    pc_error untold;
} pc_tile_notes;

// How large the mesh's cells may be, for one shot. Lengths are in texels.
typedef struct pc_fineness {
    pc_vec2 eye;
    float lift;         // Of the eye over the ground.
    float base, growth; // The size at no distance, and what each texel of distance adds.
} pc_fineness;

struct pc_drawn_ground {
    const pc_terrain *terrain;
    pc_fineness fineness;
    float color_reach; // The size of cell at which the fine colours have faded out.
    pc_ground_block block;
};

struct pc_terrain {
    pc_drawable drawable;
    const pc_allocator *allocator;
    pc_node_record *node;
    uint64_t version;
    pc_relief relief;
    pc_vec2 corner;                   // Where the first texel is, in x and z.
    float spacing, scale;             // Metres between texels, and for one step of height.
    float finest_cell, coarsest_cell; // In texels.
    pc_terrain_colors colors;
    pc_tile_notes notes;
    struct pc_pages *pages;

    pc_texture slopes, grain, coarse_colors; // (textures.c)
    pc_mesh patch;
    pc_material_record material;
    PC_ARRAY(pc_instance_record) patches; // Of the list that is being built.
    pc_record_buffers patch_buffers;
    uint64_t frame; // These two say what `drawn` was last prepared for.
    const pc_shot *shot;
    pc_drawn_ground *drawn;
};

static inline pc_vec2 pc_terrain_texel(const pc_terrain *terrain, pc_vec2 place) {
    return (pc_vec2){(place.x - terrain->corner.x) / terrain->spacing,
                     (place.y - terrain->corner.y) / terrain->spacing};
}

// ---- notes.c

bool pc_notes_create(pc_terrain *terrain, pc_error *err); // Release them even after a failure.
void pc_notes_release(pc_terrain *terrain);
// Marks a tile as damaged, so that it is never read again. If `why` is lack of memory, this fails with that instead.
bool pc_tile_failed(pc_tile_notes *notes, uint32_t tile, const pc_error *why, pc_error *err);
void pc_warn_of_tiles(pc_engine *engine, pc_terrain *terrain);
// Call it under the notes' lock. `*out` is the tile's heights until the next call, or NULL if they cannot be had.
bool pc_keep_tile(pc_terrain *terrain, uint32_t tile, const uint16_t **out, pc_error *err);

// ---- ground.c

// It gives the coarse map's answer even if it fails.
bool pc_ground_try_sample(pc_terrain *terrain, pc_vec2 place, pc_terrain_point *out, pc_error *err);
pc_bounds pc_bounds_of_texels(const pc_terrain *terrain, pc_vec2 low, pc_vec2 high);

// ---- patches.c

pc_fineness pc_fineness_for(const pc_terrain *terrain, const pc_shot *shot);
// At a distance along the ground, and the other way round. The second is negative if no cell is so small.
float pc_fineness_cell(const pc_fineness *fineness, float distance);
float pc_fineness_reach(const pc_fineness *fineness, float cell);
bool pc_patch_create(pc_engine *engine, pc_terrain *terrain, pc_error *err);
// Fills `patches`, and gives the box around them in the world.
bool pc_patches_choose(pc_terrain *terrain, const pc_fineness *fineness, const pc_frustum *frustum, pc_bounds *bounds,
                       pc_error *err);

// ---- textures.c

bool pc_terrain_textures_create(pc_engine *engine, pc_terrain *terrain, pc_error *err);

// ---- draw.c

extern const pc_drawable_kind pc_terrain_kind;
