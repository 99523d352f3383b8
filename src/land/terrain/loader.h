// A thread that reads tiles while frames are drawn. Only the engine's thread calls these.
#pragma once

#include "land/terrain/relief.h"

enum { PC_LOADER_JOBS = 4 };

typedef struct pc_loader pc_loader;

// One tile on its way to the device.
typedef struct pc_parcel {
    uint32_t tile;
    uint16_t *heights;
    pc_rgba8 *colors;
    bool is_whole; // Else `fault` says why not.
    pc_error fault;
} pc_parcel;

size_t pc_parcel_bytes(const pc_relief *relief);
bool pc_parcel_create(const pc_allocator *allocator, const pc_relief *relief, pc_parcel *out, pc_error *err);
void pc_parcel_release(const pc_allocator *allocator, pc_parcel *parcel);
void pc_parcel_fill(const pc_allocator *allocator, const pc_relief *relief, uint32_t tile, pc_parcel *parcel);

bool pc_loader_create(const pc_allocator *allocator, const pc_relief *relief, pc_loader **out, pc_error *err);
void pc_loader_destroy(pc_loader *loader); // NULL is allowed.
// Does nothing if it has that tile in hand already, or PC_LOADER_JOBS others.
void pc_loader_ask(pc_loader *loader, uint32_t tile);
// One that is finished, or NULL. It lasts until the next pc_loader_ask().
const pc_parcel *pc_loader_collect(pc_loader *loader);
