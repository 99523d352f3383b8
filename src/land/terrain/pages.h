// A terrain's heights and colours on the device, and which of its tiles are there.
#pragma once

#include "land/terrain/loader.h"
#include "land/terrain/terrain.h"

typedef struct pc_page_slot {
    uint32_t tile;
    uint64_t wanted_in; // The last frame that wanted it, or 0 if the slot is empty.
} pc_page_slot;

typedef struct pc_pages {
    // Heights are floats where the device filters those, and else 16 bits in two channels.
    bool is_filtered;
    pc_device_texture *overview;         // The coarse map, and in the rows after it the page table.
    pc_device_texture *heights, *colors; // A tile in each layer. Without paging, one layer holds them all.
    uint16_t *table;                     // For each tile, its layer + 1, or 0.
    pc_page_slot *slots;                 // NULL without paging.
    uint32_t slot_count;

    pc_loader *loader; // NULL if tiles are read on the engine's thread.
    pc_parcel parcel;  // For those that are.
    float *widened;    // Room for a tile's heights as floats.
    pc_order wanted;   // Tiles, nearest first.
    pc_terrain_stats stats;
} pc_pages;

// ---- page_textures.c

bool pc_pages_create(pc_engine *engine, pc_terrain *terrain, const pc_terrain_desc *desc, pc_error *err);
void pc_pages_destroy(pc_engine *engine, pc_pages *pages); // NULL is allowed.
// Puts a tile in a layer, or notes that it is damaged.
bool pc_pages_store(pc_engine *engine, pc_terrain *terrain, const pc_parcel *parcel, uint32_t layer, pc_error *err);
bool pc_pages_evict(pc_engine *engine, pc_terrain *terrain, uint32_t tile, pc_error *err);

// ---- paging.c

// The distance, in texels, within which the budget can hold every tile.
float pc_pages_reach(const pc_terrain *terrain);
// Brings in the tiles within `reach` of `eye`, nearest first, and for a still waits for them. `*complete` becomes the
// distance to the nearest that is not there.
bool pc_pages_update(pc_terrain *terrain, const pc_shot *shot, pc_vec2 eye, float reach, float *complete,
                     pc_error *err);
