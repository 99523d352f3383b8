// A worker's state while it draws one tile. Per-pixel arrays go quad by quad, row by row, so that a vector of them
// is a block of pixels.
#pragma once

#include "device/cpu/vector/bounds.h"
#include "device/cpu/vector/texels.h"

enum {
    PC_TILE_PIXELS = PC_TILE * PC_TILE,
    PC_QUADS_ACROSS = PC_TILE / 2,
    PC_TILE_QUADS = PC_TILE_PIXELS / 4,
    PC_TILE_FACETS = 2048,
};

// A triangle as it lies over the tile. Each of four values is a plane: origin + x * per_x + y * per_y.
enum { PC_PLANE_SECOND, PC_PLANE_THIRD, PC_PLANE_INVERSE_W, PC_PLANE_DEPTH }; // The first two are weights over w.
typedef struct pc_facet {
    qfloat origin, per_x, per_y;
    pc_quad_source source;
    uint32_t group; // Which of the tile's waiting draws it belongs to.
} pc_facet;

// The part of a quad that one facet covers, packed from the top: facet, quad within the tile, a bit for each pixel.
typedef uint32_t pc_fragment;
enum { PC_QUAD_SHIFT = 4, PC_FACET_SHIFT = PC_QUAD_SHIFT + 2 * (PC_TILE_BITS - 1), PC_PIXEL_BITS = 15 };

PC_INLINE uint32_t pc_fragment_quad(pc_fragment fragment) { return fragment >> PC_QUAD_SHIFT & (PC_TILE_QUADS - 1); }

typedef struct pc_tile {
    pc_batch batch;
    vfloat depth[PC_TILE_PIXELS / PC_WIDTH];
    vint stencil[PC_TILE_PIXELS / PC_WIDTH];
    vint shown[PC_TILE_PIXELS / PC_WIDTH]; // The facet that each pixel waits to be shaded with, or 0.
    const pc_cpu_pass *pass;
    int32_t x, y, width;
    int32_t first_row, end_row; // Of the tile, which this job draws. The first is even.

    // What is waiting to be shaded: either deferred draws, through `shown`, or one draw's fragments in order.
    uint32_t last_facet, group_count, fragment_count;
    const pc_cpu_draw *groups[PC_TILE_FACETS];
    uint32_t group_ends[PC_TILE_FACETS];
    pc_fragment fragments[PC_TILE_PIXELS + PC_LANES], sorted[PC_TILE_PIXELS];
    pc_facet facets[PC_TILE_FACETS]; // The first is not used.
} pc_tile;

// Queues every pixel of the vector at `at`, at the end of the `*count` fragments so far.
PC_INLINE void pc_queue_whole_quads(pc_tile *tile, uint32_t facet, uint32_t at, uint32_t *count) {
    EACH_QUAD(tile->fragments[(*count)++] =
                  facet << PC_FACET_SHIFT | (at * PC_VECTOR_QUADS + q) << PC_QUAD_SHIFT | PC_PIXEL_BITS);
}

#define pc_draw_tile PC_FOR_THIS_ISA(pc_draw_tile)
void pc_draw_tile(pc_tile *tile, const pc_cpu_pass *pass, uint32_t job);

// Finds the pixels that a bin's triangles cover and tests them. Shading is left waiting, until room runs out.
#define pc_rasterise_bin PC_FOR_THIS_ISA(pc_rasterise_bin)
void pc_rasterise_bin(pc_tile *tile, const pc_bin *bin);

// Shades and writes all that is waiting.
#define pc_shade_waiting PC_FOR_THIS_ISA(pc_shade_waiting)
void pc_shade_waiting(pc_tile *tile);

// Blends the batch's colours into the targets.
#define pc_write_colors PC_FOR_THIS_ISA(pc_write_colors)
void pc_write_colors(pc_tile *tile, const pc_cpu_draw *draw);

// Runs the stencil and depth tests, updates the two stored values, and returns the lanes that pass.
#define pc_test_pixels PC_FOR_THIS_ISA(pc_test_pixels)
vint pc_test_pixels(const pc_cpu_draw *draw, vint covered, vint front, vfloat depth, vfloat *stored_depth,
                    vint *stored_stencil);
