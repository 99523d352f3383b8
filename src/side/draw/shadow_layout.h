// Where each lamp's shadows lie in the frame's one shadow map. A lamp has a tile of it only if blockers shade what can
// be seen of its light, and the tile covers no more than that.
#pragma once

#include "side/draw/picture.h"
#include "side/shadow/source.h"

typedef struct pc_shadow_tile {
    pc_light_source source;
    const pc_edge *edges; // Measured from the source's centre.
    uint32_t edge_count;  // 0 for a lamp with no tile.
    pc_box box;           // The places that it must cover.
    float texels_per_metre;
    pc_rect rect;   // In the map, whose rows go up the picture.
    pc_vec2 center; // The source's, in the map's texels.
} pc_shadow_tile;

typedef struct pc_shadow_layout {
    pc_shadow_tile *tiles; // One for each of the moment's shines.
    size_t edge_count;
    uint32_t width, height;
} pc_shadow_layout;

// Sets `picture->shadow_layout` if it is not yet set and there may be shadows.
bool pc_lay_out_shadows(pc_picture *picture, pc_error *err);

// NULL if the lamp casts no shadow in this picture.
static inline const pc_shadow_tile *pc_shadow_tile_of(const pc_picture *picture, const pc_shine *shine) {
    if (!picture->shadow_layout) return NULL;
    const pc_shadow_tile *tile = &picture->shadow_layout->tiles[shine - picture->moment.shines];
    return tile->edge_count ? tile : NULL;
}

// For a place at some offset from the lamp, the map is read at that offset times x and y, plus z and w. All four are 0
// for a lamp with no tile.
pc_vec4 pc_shadow_mapping(const pc_picture *picture, const pc_shine *shine);
