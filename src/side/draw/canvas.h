// Collects the triangles of a pass, piece by piece in the order in which they cover each other, and merges them into
// few draws. Each piece has a z of its own, so opaque ones can be drawn in any order and shaded once.
#pragma once

#include "frame/graph.h"
#include "side/draw/lens.h"

// What is the same at every vertex of a piece. card.frag, glow.frag and water_map.frag each say what it means to them.
typedef struct pc_card_style {
    pc_rgba color, second_color;
    pc_vec4 surface, axes, cell;
} pc_card_style;

typedef struct pc_card_vertex {
    pc_vec4 clip;
    pc_vec3 place;
    float cover;
    pc_vec2 uv, gradient;
    float fade;
    pc_card_style style;
} pc_card_vertex;

typedef enum pc_look_kind { PC_LOOK_CARD, PC_LOOK_GLOW, PC_LOOK_WATER } pc_look_kind;
typedef enum pc_cover { PC_COVER_OPAQUE, PC_COVER_BLENDED, PC_COVER_BLENDED_WITH_DEPTH } pc_cover;

// All that must be the same within a draw. It is compared as bytes, so it has no padding.
typedef struct pc_look {
    uint32_t kind, cover, features;
    uint32_t texel_kind, pixelated;
    pc_resource maps[3]; // Colour, normal, emissive.
    uint32_t water;      // Which mirror's water, for PC_LOOK_WATER.
} pc_look;

// How much a piece or a draw takes in.
typedef struct pc_extent {
    pc_box box;
    float least_z, most_z; // Of its places.
    float pixels;          // About how many it covers.
    uint32_t vertex_count;
} pc_extent;

typedef struct pc_card_draw {
    pc_look look;
    pc_extent extent;
    uint32_t first_index, index_count;
    bool only_edges;
} pc_card_draw;

// What a canvas ends as. It lasts for the frame.
typedef struct pc_drawing {
    const pc_card_vertex *vertices;
    const uint32_t *indices;
    const pc_card_draw *draws; // The opaque ones first.
    uint32_t vertex_count, index_count, draw_count;
} pc_drawing;

// It keeps its memory from pass to pass. Set the first two and leave the rest zero.
typedef struct pc_canvas {
    const pc_allocator *allocator;
    pc_workers *workers;
    const pc_lens *lens;
    PC_ARRAY(pc_card_vertex) vertices;
    PC_ARRAY(uint32_t) indices;
    PC_ARRAY(struct pc_canvas_piece) pieces;
    PC_ARRAY(pc_card_draw) draws[2];           // Opaque, then blended.
    PC_ARRAY(struct pc_shape_to_place) shapes; // These two are shape.c's.
    PC_ARRAY(struct pc_rim_point) rims;
    size_t piece_start; // In `indices`.
} pc_canvas;

void pc_canvas_start(pc_canvas *canvas, const pc_lens *lens);
bool pc_canvas_finish(pc_canvas *canvas, pc_arena *arena, pc_drawing *out, pc_error *err);
void pc_canvas_release(pc_canvas *canvas);

// Makes room for that many more, so that adding vertices and triangles cannot fail.
bool pc_canvas_reserve(pc_canvas *canvas, size_t vertices, size_t triangles, pc_error *err);
// Puts a vertex at a point, with `z` in clip space, and full cover. The caller fills in its uv and gradient.
pc_card_vertex *pc_place_vertex(pc_card_vertex *vertex, const pc_lens *lens, const pc_seen_point *point, float z,
                                const pc_card_style *style);
// The same for a vertex that it adds.
static inline pc_card_vertex *pc_canvas_vertex(pc_canvas *canvas, const pc_seen_point *point, float z,
                                               const pc_card_style *style) {
    return pc_place_vertex(&canvas->vertices.items[canvas->vertices.count++], canvas->lens, point, z, style);
}
static inline void pc_canvas_triangle(pc_canvas *canvas, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *next = &canvas->indices.items[canvas->indices.count];
    next[0] = a, next[1] = b, next[2] = c;
    canvas->indices.count += 3;
}
static inline uint32_t pc_canvas_next_vertex(const pc_canvas *canvas) { return (uint32_t)canvas->vertices.count; }

static inline pc_extent pc_extent_empty(void) { return (pc_extent){pc_box_empty(), INFINITY, -INFINITY, 0, 0}; }
static inline void pc_extent_add(pc_extent *extent, const pc_seen_point *point) {
    extent->box = pc_box_with(extent->box, point->pixel);
    extent->least_z = pc_min(extent->least_z, point->place.z);
    extent->most_z = pc_max(extent->most_z, point->place.z);
    extent->vertex_count++;
}

// Makes a piece of the triangles since the last. The soft edges of opaque shapes cross in so few pixels that they
// may pass each other, which lets nearly all of them share draws.
bool pc_canvas_end_piece(pc_canvas *canvas, const pc_look *look, pc_extent extent, bool is_edge, pc_error *err);

// The attributes of pc_card_vertex, for a pipeline.
void pc_describe_card_vertex(pc_pipeline_desc *desc);
