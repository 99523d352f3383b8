// A worker's state while it turns one chunk of a draw into binned triangles.
#pragma once

#include "device/cpu/pass.h"
#include "device/cpu/vector/batch.h"

enum {
    PC_SHADED_VERTICES = 3 * PC_CHUNK_PRIMITIVES + PC_LANES, // The last batch is always whole.
    PC_MADE_VERTICES = 1024,                                 // By clipping, and for lines and points.
    PC_VERTEX_CACHE = 4096,
    PC_BINNED_TRIANGLES = 8192,
    // Triangles are clipped to this many pixels from the viewport's centre. Within it, an edge function changes by
    // less than 2^30 over a tile, so that 32-bit lanes hold it exactly.
    PC_GUARD_BAND = 16000,
};

// Bits of a vertex's outcode: the planes that it lies outside of.
enum {
    PC_OUTSIDE_DEPTH = 0x003, // Near, far.
    PC_OUTSIDE_GUARD = 0x03c, // Left, right, bottom, top; far out.
    PC_OUTSIDE_VIEW = 0x3c0,  // The same at the viewport's edges.
    PC_NEEDS_CLIPPING = PC_OUTSIDE_DEPTH | PC_OUTSIDE_GUARD,
    PC_CLIP_PLANES = 6,
};

// From clip space to subpixels, by axis.
typedef struct pc_viewport {
    float scale[2], centre[2], guard[2];
} pc_viewport;

typedef struct pc_binned_triangle {
    pc_triangle triangle;
    uint32_t tile;
} pc_binned_triangle;

// Where each vertex of an instance was last put, by its index's low bits. A tag has the other bits, and in their place
// the instance's stamp, so that the cache seldom needs clearing.
typedef struct pc_vertex_cache {
    uint32_t tags[PC_VERTEX_CACHE], stamp;
    uint16_t slots[PC_VERTEX_CACHE];
} pc_vertex_cache;

typedef struct pc_chunk_work {
    pc_batch batch;
    pc_cpu_pass *pass;
    pc_chunk *chunk;
    const pc_cpu_draw *draw;
    pc_viewport viewport;

    // Each distinct vertex of the chunk gets a slot, and `corners` holds the primitives as slots.
    uint32_t shaded_count, vertex_count;
    uint16_t corners[3 * PC_CHUNK_PRIMITIVES];
    pc_vertex_cache cache;
    uint32_t indices[PC_SHADED_VERTICES], instances[PC_SHADED_VERTICES], outcodes[PC_SHADED_VERTICES];
    float clip[4][PC_SHADED_VERTICES], point_sizes[PC_SHADED_VERTICES];
    pc_screen_vertex screen[PC_SHADED_VERTICES + PC_MADE_VERTICES];
    float varyings[(PC_SHADED_VERTICES + PC_MADE_VERTICES) * PC_MAX_VARYINGS];

    // These lie after the struct, since their sizes depend on the number of tiles.
    pc_binned_triangle *binned;
    uint32_t *tile_counts; // All zero between chunks.
    uint32_t *used_tiles;
    uint32_t binned_count, used_tile_count;
} pc_chunk_work;

// The same sums serve vectors and single vertices, so that a clipped triangle meets its neighbours exactly.
PC_INLINE void pc_project(const pc_viewport *viewport, const vfloat clip[4], vint screen[4]) {
    vfloat inverse_w = 1 / clip[3];
    for (int axis = 0; axis < 2; axis++) {
        vfloat limit = vf(PC_GUARD_BAND * PC_SUBPIXELS);
        vfloat from_centre = vf_clamp(clip[axis] * inverse_w * viewport->scale[axis], -limit, limit);
        screen[axis] = vf_to_nearest_int(from_centre + viewport->centre[axis]);
    }
    screen[2] = (vint)inverse_w;
    screen[3] = (vint)(clip[2] * inverse_w * 0.5f + 0.5f);
}

#define pc_shade_vertices PC_FOR_THIS_ISA(pc_shade_vertices)
void pc_shade_vertices(pc_chunk_work *work);

// Bins what is left of a primitive inside the clip planes. Lines and points become pairs of triangles.
#define pc_clip_triangle PC_FOR_THIS_ISA(pc_clip_triangle)
void pc_clip_triangle(pc_chunk_work *work, const uint16_t corners[3]);
#define pc_expand_line PC_FOR_THIS_ISA(pc_expand_line)
void pc_expand_line(pc_chunk_work *work, const uint16_t corners[2]);
#define pc_expand_point PC_FOR_THIS_ISA(pc_expand_point)
void pc_expand_point(pc_chunk_work *work, uint16_t vertex);

// Adds a triangle to the tiles that its bounds touch, unless it is culled or lies between pixel centres.
#define pc_bin_triangle PC_FOR_THIS_ISA(pc_bin_triangle)
void pc_bin_triangle(pc_chunk_work *work, uint32_t a, uint32_t b, uint32_t c);
// Moves what has been binned into the pass's memory. The shaded vertices stay, and the made ones are dropped.
#define pc_publish_bins PC_FOR_THIS_ISA(pc_publish_bins)
void pc_publish_bins(pc_chunk_work *work);

#define pc_bin_chunk PC_FOR_THIS_ISA(pc_bin_chunk)
void pc_bin_chunk(pc_chunk_work *work);
