// Pictures of one 16-bit channel, such as heights.
#pragma once

#include "base/scalar.h"
#include "image/bitmap.h"

// Rows run from the top down. pc_release() its texels at the end.
typedef struct pc_grey {
    uint32_t width, height;
    uint16_t *texels;
} pc_grey;

// Not cleared.
static inline bool pc_grey_create(const pc_allocator *allocator, uint32_t width, uint32_t height, pc_grey *out,
                                  pc_error *err) {
    *out = (pc_grey){width, height, pc_allocate(allocator, (size_t)width * height, sizeof(uint16_t), err)};
    return out->texels;
}

// Beyond an edge, it gives the edge's.
static inline uint16_t pc_grey_at(const pc_grey *map, int32_t x, int32_t y) {
    x = pc_min_i32(pc_max_i32(x, 0), (int32_t)map->width - 1);
    y = pc_min_i32(pc_max_i32(y, 0), (int32_t)map->height - 1);
    return map->texels[(size_t)y * map->width + (size_t)x];
}

// Reads any PNG file, as its red channel at 16 bits, or a pack of one. After a failure there are no texels.
bool pc_grey_load(pc_reading *reading, const char *path, pc_grey *out, pc_error *err);
// Release the texels even after a failure. These two may run inside a job.
bool pc_png_read_grey(const pc_allocator *allocator, pc_bytes encoded, pc_grey *out, pc_error *err);
bool pc_grey_save(const pc_allocator *allocator, const pc_grey *map, const char *path, pc_error *err);
