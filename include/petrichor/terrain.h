/// Land: a smooth surface over a map of heights, which a node carries. See docs/terrain.md.
#ifndef PETRICHOR_TERRAIN_H
#define PETRICHOR_TERRAIN_H

#include <petrichor/scene.h>

/// Hills from a seed. The same values always give the same land.
typedef struct pc_terrain_noise {
    uint32_t seed;
    uint32_t resolution; ///< Texels along each side. Default: 1025.
    float hill_size;     ///< From one large hill to the next. Default: 1000 m.
    uint32_t octaves;    ///< Each is half the size of the one before. Default: 8.
    float roughness;     ///< The height of each octave, as a share of the one before. Default: 0.5.
    float ridges;        ///< 0 is rounded and 1 has sharp crests. Default: 0.5.
    float valley;        ///< How deep a winding valley cuts along Z through the origin, 0 to 1. Default: 0.
    float valley_width;  ///< From rim to rim. Default: 2400 m.
} pc_terrain_noise;

/// Colours by slope and height. With a colour picture, only `variation` counts.
typedef struct pc_terrain_colors {
    pc_rgb grass, dry_grass; ///< Gentle slopes have patches of both.
    pc_rgb rock, snow;
    float rock_slope;  ///< Steeper ground is bare. Default: 38 degrees.
    float rock_height; ///< So is higher ground. Default: 1e6 m.
    float snow_height; ///< Default: 1e6 m.
    float variation;   ///< The strength of mottling and bumps, 0 to 2. Default: 1.
} pc_terrain_colors;

/// The heights come from whichever one of `texels`, `picture` and `tiles` is given, or else from `noise`. The map's
/// middle is at the node's origin, with its top towards -Z. Start from pc_terrain_defaults().
typedef struct pc_terrain_desc {
    uint32_t stamp; ///< Set by pc_terrain_defaults(); leave it alone.
    float size;     ///< Along X, from the first texel to the last. Texels are square. Default: 1000 m.
    float height;   ///< Of a texel of 65535. Default: 100 m.

    const uint16_t *texels; ///< Copied. Row after row.
    uint32_t columns, rows; ///< Of `texels`: 2 to 16384.
    const char *picture;    ///< The path of a PNG file, best of 16-bit grey.
    const char *tiles;      ///< The path of a folder that pc_terrain_cut() wrote.
    pc_terrain_noise noise;

    const char *color_picture; ///< The path of a picture that covers the map. Tiles bring their own.
    pc_terrain_colors colors;

    bool paging;          ///< Without it, all of the map is on the device. Default: true.
    float tile_budget;    ///< For fine tiles, in MiB. Default: 64.
    uint32_t tile_size;   ///< In texels, 16 to 1024. A folder of tiles has its own, as for the next. Default: 256.
    uint32_t coarse_size; ///< The most texels along the map that is always resident, 3 to 1025. Default: 1025.

    const pc_load_options *loading; ///< For its files. Copied. Default: NULL, for the defaults.
} pc_terrain_desc;

typedef struct pc_terrain_point {
    float height;
    pc_vec3 normal;
} pc_terrain_point;

typedef struct pc_terrain_stats {
    uint32_t tile_count;
    uint32_t resident_tiles;
    uint32_t awaited_tiles; ///< Wanted by the latest frame, and not there yet.
    uint32_t damaged_tiles; ///< Or missing, among those that were asked for.
    uint64_t loads;         ///< Of tiles to the device, ever.
    size_t tile_bytes;      ///< All that is set aside for fine tiles, which the budget limits.
} pc_terrain_stats;

PC_API pc_terrain_desc pc_terrain_defaults(void);
/// Gives the node a terrain, or with NULL takes its terrain away. After a failure it has the one that it had.
PC_API bool pc_node_set_terrain(pc_engine *engine, pc_node node, const pc_terrain_desc *desc, pc_error *err);
/// This and the next two fail if the node has no terrain.
PC_API bool pc_terrain_set_colors(pc_engine *engine, pc_node node, const pc_terrain_colors *colors, pc_error *err);
/// The full-resolution surface at the world's `x` and `z`, whatever has been drawn. Beyond the map it gives the nearest
/// edge. It may read a tile's file. It fails if the node is tilted.
PC_API bool pc_terrain_sample(pc_engine *engine, pc_node node, float x, float z, pc_terrain_point *out, pc_error *err);
PC_API bool pc_terrain_get_stats(pc_engine *engine, pc_node node, pc_terrain_stats *out, pc_error *err);

/// Writes the heights and the colour picture of `desc` as tiles in `folder`, which is made if it is not there.
PC_API bool pc_terrain_cut(pc_engine *engine, const pc_terrain_desc *desc, const char *folder, pc_error *err);

#endif
