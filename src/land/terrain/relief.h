// A terrain's maps in memory or in a folder, with no device and no world: places are in texels, with the first at 0,
// and heights are from 0 to 65535. Once made, nothing in it changes, so any thread may read it.
#pragma once

#include "image/grey.h"
#include "image/pixel.h"

#include <petrichor/terrain.h>

enum {
    PC_TOP_TEXEL = 65535,
    PC_LEAST_TILE_SIZE = 16,
    PC_MAX_TILE_SIZE = 1024,
    PC_MAX_COARSE_SIZE = 1025,
    PC_MAX_COLOR_SCALE = 4,
    PC_BLOCK_STEPS = 8, // A block of the finest ranges is this many coarse texels across.
    PC_MAX_RANGE_LEVELS = 8,
};

typedef struct pc_height_range {
    uint16_t low, high;
} pc_height_range;

typedef struct pc_relief {
    uint32_t columns, rows;
    uint32_t tile_size, tiles_across, tiles_down;
    uint32_t step;        // Texels from one of the coarse map's to the next: a power of two.
    uint32_t color_scale; // Texels of colour along one of height, or 0 without a picture.

    pc_grey coarse; // The surface's own height at every `step` texels.
    pc_bitmap coarse_colors;
    pc_grey ranges[PC_MAX_RANGE_LEVELS]; // Two texels a block, as a pc_height_range. Each level's are twice as large.
    uint32_t range_levels;

    char *folder;            // Where the fine texels are, or NULL if they are below.
    pc_load_options loading; // For the folder. Its root is in the same block as that.
    pc_grey heights;
    pc_bitmap colors;
} pc_relief;

static inline uint32_t pc_divide_up(uint32_t value, uint32_t by) { return (value + by - 1) / by; }
static inline uint32_t pc_tile_count(const pc_relief *relief) { return relief->tiles_across * relief->tiles_down; }
static inline pc_vec2 pc_last_texel(const pc_relief *relief) {
    return (pc_vec2){(float)(relief->columns - 1), (float)(relief->rows - 1)};
}
// These two count a tile's border of one texel.
static inline uint32_t pc_tile_side(const pc_relief *relief) { return relief->tile_size + 2; }
static inline uint32_t pc_color_tile_side(const pc_relief *relief) {
    return relief->color_scale ? relief->tile_size * relief->color_scale + 2 : 0;
}

// The uniform cubic B-spline's weights for the four texels about a place, `t` of the way from the second to the third.
static inline void pc_spline_weights(float t, float weights[4], float slopes[4]) {
    float s = 1 - t;
    weights[0] = s * s * s / 6, weights[1] = 2.0f / 3 - t * t * (1 - t / 2);
    weights[3] = t * t * t / 6, weights[2] = 2.0f / 3 - s * s * (1 - s / 2);
    slopes[0] = -s * s / 2, slopes[1] = t * (1.5f * t - 2);
    slopes[3] = t * t / 2, slopes[2] = s * (2 - 1.5f * s);
}

// ---- relief.c

// `desc` has been checked. Release `*out` even after a failure.
bool pc_relief_create(const pc_context *context, const pc_terrain_desc *desc, pc_relief *out, pc_error *err);
void pc_relief_release(const pc_allocator *allocator, pc_relief *relief);
// From its columns, rows, tile size and step: counts the tiles, and sizes `coarse` and `ranges[0]`.
void pc_relief_lay_out(pc_relief *relief);
// Between the coarse map's texels, in a straight line.
float pc_relief_coarse_height(const pc_relief *relief, pc_vec2 place);
pc_height_range pc_relief_range(const pc_relief *relief, pc_vec2 low, pc_vec2 high);

// ---- tiles.c

// Fills squares of pc_tile_side() and pc_color_tile_side(). `colors` may be NULL.
bool pc_relief_tile(const pc_allocator *allocator, const pc_relief *relief, uint32_t tile, uint16_t *heights,
                    pc_rgba8 *colors, pc_error *err);

// ---- folder.c

// A picture of 8 bits a channel. Release `*out` even after a failure.
bool pc_colors_load(pc_reading *reading, const char *file, pc_bitmap *out, pc_error *err);
bool pc_folder_write(const pc_context *context, const pc_relief *relief, const char *folder, pc_error *err);
// All but the tiles, and the ranges after the first.
bool pc_folder_open(pc_reading *reading, const char *folder, pc_relief *out, pc_error *err);
// Opens and closes the file of every tile, for the sake of a source that gathers them. `description` is that of the
// folder.
bool pc_folder_visit_tiles(pc_reading *reading, const char *description, pc_error *err);
bool pc_folder_read_tile(const pc_allocator *allocator, const pc_relief *relief, uint32_t tile, uint16_t *heights,
                         pc_rgba8 *colors, pc_error *err);

// ---- landform.c

// Fills a square map that is `size` metres across.
void pc_landform_fill(pc_workers *workers, const pc_terrain_noise *noise, float size, pc_grey *map);
// Smooth and endless, with features about 1 apart. It is from -1 to 1.
float pc_landform_noise(uint32_t seed, pc_vec2 place);
