// A large still, drawn in tiles so that the passes' memory does not grow with it.
#pragma once

#include "frame/post.h"

enum { PC_SMALLEST_TILE = 64, PC_USUAL_TILE = 3072 }; // The second lets a picture of 3840 by 2160 through whole.

// Adds the passes that fill `target` with one tile.
typedef bool pc_tile_function(void *user, pc_crop crop, pc_texture target, pc_error *err);

typedef struct pc_tiled_still {
    uint32_t width, height, tile_size;
    bool in_strips; // Whether each tile must have the picture's whole width.
    pc_tile_function *add_tile;
    void *user;
} pc_tiled_still;

// Draws it in tiles if it needs them, and else as one tile with a crop of {0}. The first frame must be open. On return
// none is.
bool pc_still_draw(pc_engine *engine, const pc_tiled_still *still, pc_image *out, pc_error *err);
// Glow is wider than any tile's margin, so it comes from a frame of the whole picture with this shape.
pc_target_shape pc_overview_shape(pc_crop crop);
