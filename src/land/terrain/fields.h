// The rows of pc_terrain_desc, for its own check and for scene files.
#pragma once

#include "base/fields.h"
#include "land/terrain/relief.h"

extern const pc_field_table pc_terrain_noise_fields, pc_terrain_color_fields, pc_terrain_fields;

#define PC_TERRAIN_ROW(outer, member, kind, from, to, units, help) \
    PC_INNER_ROW(outer, member, kind, from, to, units, help, .fixed = true)

#define PC_TERRAIN_ROWS(outer)                                                                                   \
    PC_TERRAIN_ROW(outer, size, NUMBER, 0.01, PC_FAR, "m", "Along X, from the first texel to the last."),        \
        PC_TERRAIN_ROW(outer, height, NUMBER, 0, PC_FAR, "m", "Of a white texel."),                              \
        PC_INNER_ROW(outer, noise, TABLE, 0, 0, "", "Its heights, without a picture or tiles.",                  \
                     .table = &pc_terrain_noise_fields),                                                         \
        PC_INNER_ROW(outer, colors, TABLE, 0, 0, "", "By slope and height.", .table = &pc_terrain_color_fields), \
        PC_TERRAIN_ROW(outer, paging, FLAG, 0, 1, "", "Without it, all of the map is on the device."),           \
        PC_TERRAIN_ROW(outer, tile_budget, NUMBER, 0, 65536, "MiB", "For fine tiles."),                          \
        PC_TERRAIN_ROW(outer, tile_size, WHOLE, PC_LEAST_TILE_SIZE, PC_MAX_TILE_SIZE, "texels",                  \
                       "A folder of tiles has its own."),                                                        \
        PC_TERRAIN_ROW(outer, coarse_size, WHOLE, 3, PC_MAX_COARSE_SIZE, "texels",                               \
                       "The most along the map that is always resident.")
