// Cutting one tile, with its border, out of whole maps. Beyond an edge, the edge's texels repeat.
#include "land/terrain/relief.h"

static void cut_heights(const pc_relief *relief, int32_t left, int32_t top, uint16_t *out) {
    const int32_t side = (int32_t)pc_tile_side(relief);
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++) *out++ = pc_grey_at(&relief->heights, left - 1 + x, top - 1 + y);
}

// The two of a picture's `count` pixels that lie about one of `texels`, and the second's share.
typedef struct between {
    size_t first, second;
    float share;
} between;

static between locate(int32_t texel, uint32_t texels, uint32_t count) {
    float at = pc_clamp((float)((texel + 0.5) * count / texels - 0.5), 0, (float)(count - 1));
    return (between){(size_t)at, pc_min_u32((uint32_t)at + 1, count - 1), at - floorf(at)};
}

static void cut_colors(const pc_relief *relief, int32_t left, int32_t top, uint8_t *out) {
    const pc_bitmap *picture = &relief->colors;
    const uint32_t scale = relief->color_scale;
    const int32_t side = (int32_t)pc_color_tile_side(relief);
    const uint8_t(*pixels)[4] = (const uint8_t(*)[4])picture->levels[0];
    for (int32_t j = 0; j < side; j++) {
        between y = locate(top * (int32_t)scale - 1 + j, relief->rows * scale, picture->height);
        const uint8_t(*upper)[4] = pixels + y.first * picture->width, (*lower)[4] = pixels + y.second * picture->width;
        for (int32_t i = 0; i < side; i++) {
            between x = locate(left * (int32_t)scale - 1 + i, relief->columns * scale, picture->width);
            for (int c = 0; c < 4; c++)
                *out++ = (uint8_t)(pc_mix(pc_mix(upper[x.first][c], upper[x.second][c], x.share),
                                          pc_mix(lower[x.first][c], lower[x.second][c], x.share), y.share)
                                   + 0.5f);
        }
    }
}

bool pc_relief_tile(const pc_allocator *allocator, const pc_relief *relief, uint32_t tile, uint16_t *heights,
                    pc_rgba8 *colors, pc_error *err) {
    if (!relief->color_scale) colors = NULL;
    if (relief->folder) return pc_folder_read_tile(allocator, relief, tile, heights, colors, err);
    int32_t left = (int32_t)(tile % relief->tiles_across * relief->tile_size);
    int32_t top = (int32_t)(tile / relief->tiles_across * relief->tile_size);
    cut_heights(relief, left, top, heights);
    if (colors) cut_colors(relief, left, top, (uint8_t *)colors);
    return true;
}
