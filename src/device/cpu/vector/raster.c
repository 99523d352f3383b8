// Which pixels of a tile a triangle covers, by exact integer edge functions (Pineda, 1988).
#include "device/cpu/vector/tile.h"

enum {
    STEP_X = PC_WIDTH / 2, // The pixels across a vector.
    VECTORS_ACROSS = PC_TILE / STEP_X,
    EDGE_LIMIT = 1 << 30, // An edge function beyond this keeps its sign over the whole tile.
    NARROW = 12,          // In a box wider than this, it pays to find where each row starts and ends.
};

// clang-format off
#define EACH_EDGE(...) do { { enum { i = 0 }; __VA_ARGS__; } { enum { i = 1 }; __VA_ARGS__; } { enum { i = 2 }; __VA_ARGS__; } } while (0)
// clang-format on

// What happens to covered pixels before shading. Each case is compiled as a loop of its own.
typedef enum early_test {
    TEST_NOTHING,
    TEST_NEARER, // The usual depth test, with a write and no stencil.
    TEST_GENERAL,
    TEST_AND_KEEP, // Reject what is already hidden, but change nothing: the real test follows the shader.
} early_test;

// At least 0 for the pixels inside: origin + x * per_x + y * per_y.
typedef struct edge {
    int32_t origin, per_x, per_y;
} edge;

typedef struct outline {
    edge edges[3];
    pc_pixel_box box; // Within the tile.
    bool trimmed;     // The scissor cuts through a vector, so the edges alone do not bound it.
} outline;

// `from` and `to` are in subpixels from the centre of the tile's first pixel. `flip` is -1 for a clockwise triangle.
PC_INLINE edge make_edge(const int32_t from[2], const int32_t to[2], int32_t flip) {
    int32_t per_x = ((from[1] - to[1]) ^ flip) - flip, per_y = ((to[0] - from[0]) ^ flip) - flip;
    // A centre that lies on an edge belongs to the triangle on its right, or else on the side of the later rows.
    bool owns_ties = 2 * per_x + (per_y > 0) > 0;
    int64_t origin = (-(int64_t)per_x * from[0] - (int64_t)per_y * from[1] - !owns_ties) >> PC_SUBPIXEL_BITS;
    return (edge){(int32_t)(origin < -EDGE_LIMIT  ? -EDGE_LIMIT
                            : origin > EDGE_LIMIT ? EDGE_LIMIT
                                                  : origin),
                  per_x, per_y};
}

PC_INLINE void make_planes(const pc_screen_vertex *const v[3], const int32_t first[2], int64_t area, pc_facet *facet) {
    qfloat at_first = {0, 0, v[0]->inverse_w, v[0]->depth};
    qfloat to_second = (qfloat){v[1]->inverse_w, 0, v[1]->inverse_w, v[1]->depth} - at_first;
    qfloat to_third = (qfloat){0, v[2]->inverse_w, v[2]->inverse_w, v[2]->depth} - at_first;
    float scale = PC_SUBPIXELS / (float)area;
    facet->per_x = (to_second * (float)(v[2]->y - v[0]->y) - to_third * (float)(v[1]->y - v[0]->y)) * scale;
    facet->per_y = (to_third * (float)(v[1]->x - v[0]->x) - to_second * (float)(v[2]->x - v[0]->x)) * scale;
    facet->origin =
        at_first - (facet->per_x * (float)first[0] + facet->per_y * (float)first[1]) * (1.0f / PC_SUBPIXELS);
}

static void bias_depth(const pc_pipeline_desc *state, pc_facet *facet) {
    float slope = pc_max(fabsf(facet->per_x[PC_PLANE_DEPTH]), fabsf(facet->per_y[PC_PLANE_DEPTH]));
    facet->origin[PC_PLANE_DEPTH] += state->depth_bias * 0x1p-24f + state->depth_slope_bias * slope;
}

PC_INLINE outline set_up(const pc_tile *tile, const pc_bin *bin, pc_triangle triangle, pc_pixel_box allowed,
                         pc_facet *facet) {
    const pc_screen_vertex *const v[3] = {&bin->vertices[triangle.corners[0]], &bin->vertices[triangle.corners[1]],
                                          &bin->vertices[triangle.corners[2]]};
    int32_t left = tile->x * PC_SUBPIXELS + PC_SUBPIXELS / 2, top = tile->y * PC_SUBPIXELS + PC_SUBPIXELS / 2;
    const int32_t p[3][2] = {
        {v[0]->x - left, v[0]->y - top}, {v[1]->x - left, v[1]->y - top}, {v[2]->x - left, v[2]->y - top}};
    int64_t area = pc_signed_area(v[0], v[1], v[2]);
    int32_t flip = -(area < 0);
    make_planes(v, p[0], area, facet);
    facet->source.front = -(int32_t)triangle.front;
    pc_pixel_box box = pc_box_overlap(pc_box_of_triangle(v[0], v[1], v[2]), allowed);
    return (outline){{make_edge(p[0], p[1], flip), make_edge(p[1], p[2], flip), make_edge(p[2], p[0], flip)},
                     {box.first_x - tile->x, box.first_y - tile->y, box.last_x - tile->x, box.last_y - tile->y},
                     (allowed.first_x | (allowed.last_x + 1)) % STEP_X || (allowed.first_y | (allowed.last_y + 1)) % 2};
}

// Where the edges cross a pair of rows, as lines in y. An edge that does not bound a side is at infinity there.
typedef struct row_limits {
    qfloat left, right, slope;
} row_limits;

PC_INLINE row_limits find_row_limits(const edge e[3]) {
    qint per_x = {e[0].per_x, e[1].per_x, e[2].per_x}, per_y = {e[0].per_y, e[1].per_y, e[2].per_y};
    qint at_better_row = (qint){e[0].origin, e[1].origin, e[2].origin} + (per_y & (per_y > 0));
    // Rounding may move a crossing by a small part of a pixel, unless the edge is nearly level; those are left out.
    qint steep = ((per_x ^ per_x >> 31) - (per_x >> 31)) > ((per_y ^ per_y >> 31) - (per_y >> 31)) >> 10;
    qfloat inverse = (qfloat)((qint)(-1 / __builtin_convertvector(per_x, qfloat)) & steep);
    qfloat crossing = __builtin_convertvector(at_better_row, qfloat) * inverse, far = (qfloat){0} + INFINITY;
    return (row_limits){(qfloat)q_merge(steep & (per_x > 0), (qint)(crossing + 0.5f), (qint)-far),
                        (qfloat)q_merge(steep & (per_x < 0), (qint)(crossing + 0.5f), (qint)far),
                        __builtin_convertvector(per_y, qfloat) * inverse};
}

PC_INLINE void narrow_row(const row_limits *limits, int32_t y, int32_t *first, int32_t *last) {
    qfloat shift = limits->slope * (float)y, left = limits->left + shift, right = limits->right + shift;
    *first = (int32_t)pc_min(pc_max(pc_max(left[0], left[1]), pc_max(left[2], (float)*first)), PC_TILE);
    *last = (int32_t)pc_max(pc_min(pc_min(right[0], right[1]), pc_min(right[2], (float)*last)), -1);
}

PC_INLINE vint test_early(pc_tile *tile, const pc_cpu_draw *draw, early_test test, vint covered, vint front,
                          vfloat depth, int32_t at) {
    if (test == TEST_NOTHING) return covered;
    depth = vf_saturate(depth);
    if (test == TEST_GENERAL) return pc_test_pixels(draw, covered, front, depth, &tile->depth[at], &tile->stencil[at]);
    if (test == TEST_AND_KEEP) return covered & pc_compare_lanes(draw->state->depth_compare, depth, tile->depth[at]);
    // Floats from 0 up are ordered as their bits are, so "or equal" is one more in the last place.
    covered &= (vint)depth < (vint)tile->depth[at] + (draw->state->depth_compare == PC_COMPARE_LESS_EQUAL);
    tile->depth[at] = vf_select(covered, depth, tile->depth[at]);
    return covered;
}

PC_INLINE void queue_fragments(pc_tile *tile, uint32_t facet, int32_t at, uint32_t pixels, uint32_t *count) {
    pc_fragment first = facet << PC_FACET_SHIFT | (uint32_t)at * PC_VECTOR_QUADS << PC_QUAD_SHIFT;
    EACH_QUAD(uint32_t bits = pixels >> 4 * q & PC_PIXEL_BITS;
              tile->fragments[*count] = first + (q << PC_QUAD_SHIFT) + bits; *count += bits != 0);
}

// Negative outside.
PC_INLINE vint outside_box(pc_pixel_box box, vint x, vint y) {
    return (x - box.first_x) | (box.last_x - x) | (y - box.first_y) | (box.last_y - y);
}

PC_INLINE bool fills_box(const outline *shape) {
    const pc_pixel_box box = shape->box;
    if (shape->trimmed || (box.first_x | (box.last_x + 1)) % STEP_X || (box.first_y | (box.last_y + 1)) % 2)
        return false;
    for (const edge *e = shape->edges; e < shape->edges + 3; e++) {
        int32_t worst_x = e->per_x < 0 ? box.last_x : box.first_x, worst_y = e->per_y < 0 ? box.last_y : box.first_y;
        if (e->origin + e->per_x * worst_x + e->per_y * worst_y < 0) return false;
    }
    return true;
}

static bool queue_box(pc_tile *tile, pc_pixel_box box, uint32_t id) {
    uint32_t count = tile->fragment_count;
    for (int32_t row = box.first_y / 2; row <= box.last_y / 2; row++)
        for (int32_t column = box.first_x / STEP_X; column <= box.last_x / STEP_X; column++)
            pc_queue_whole_quads(tile, id, (uint32_t)(row * VECTORS_ACROSS + column), &count);
    tile->fragment_count = count;
    return true;
}

// Returns whether any pixel passed.
PC_INLINE bool scan(pc_tile *tile, const pc_cpu_draw *draw, pc_draw_path path, early_test test, const outline *shape,
                    uint32_t id) {
    const edge *e = shape->edges;
    const pc_pixel_box box = shape->box;
    if (path == PC_PATH_IN_ORDER && test == TEST_NOTHING && fills_box(shape)) return queue_box(tile, box, id);
    const pc_facet *facet = &tile->facets[id];
    const vfloat depth_origin = vf(facet->origin[PC_PLANE_DEPTH]), depth_per_x = vf(facet->per_x[PC_PLANE_DEPTH]),
                 depth_per_y = vf(facet->per_y[PC_PLANE_DEPTH]);
    const vint front = vi(facet->source.front);
    vint in_block[3], passed = vi(0);
    EACH_EDGE(in_block[i] = vi_lane_x() * e[i].per_x + (-vi_lane_y() & e[i].per_y));
    bool wide = box.last_x - box.first_x > NARROW;
    row_limits limits = wide ? find_row_limits(e) : (row_limits){0};
    uint32_t count = tile->fragment_count;
    for (int32_t y = box.first_y & -2; y <= box.last_y; y += 2) {
        int32_t x = box.first_x, last_x = box.last_x;
        if (wide) narrow_row(&limits, y, &x, &last_x);
        x &= -STEP_X;
        vint ys = vi_lane_y() + y, inside[3];
        EACH_EDGE(inside[i] = in_block[i] + (e[i].origin + e[i].per_x * x + e[i].per_y * y));
        vfloat xs = vi_to_float(vi_lane_x() + x), row_depth = depth_origin + depth_per_y * vi_to_float(ys);
        for (int32_t at = y / 2 * VECTORS_ACROSS + x / STEP_X; x <= last_x; x += STEP_X, xs += STEP_X, at++) {
            vint outside = inside[0] | inside[1] | inside[2];
            if (shape->trimmed) outside |= outside_box(box, vi_lane_x() + x, ys);
            EACH_EDGE(inside[i] += e[i].per_x * STEP_X);
            vint covered = test_early(tile, draw, test, outside > -1, front, row_depth + depth_per_x * xs, at);
            passed |= covered;
            if (path == PC_PATH_DEFERRED) tile->shown[at] = vi_select(covered, vi((int32_t)id), tile->shown[at]);
            if (path == PC_PATH_IN_ORDER) queue_fragments(tile, id, at, vi_sign_bits(covered), &count);
        }
    }
    tile->fragment_count = count;
    return vi_any(passed);
}

PC_INLINE void keep_facet(pc_tile *tile, const pc_bin *bin, pc_triangle triangle) {
    pc_facet *facet = &tile->facets[++tile->last_facet];
    if (!tile->group_count || tile->groups[tile->group_count - 1] != bin->draw)
        tile->groups[tile->group_count++] = bin->draw;
    facet->group = tile->group_count - 1;
    for (int i = 0; i < 3; i++)
        facet->source.corners[i] = bin->varyings + (size_t)triangle.corners[i] * bin->draw->varying_stride;
}

PC_INLINE void rasterise(pc_tile *tile, const pc_bin *bin, pc_draw_path path, early_test test) {
    const pc_cpu_draw *draw = bin->draw;
    pc_pixel_box allowed = pc_box_overlap(
        pc_box_of_rect(draw->call->scissor),
        pc_box_of_rect((pc_rect){tile->x, tile->y + tile->first_row, PC_TILE, tile->end_row - tile->first_row}));
    bool biased = (draw->state->depth_bias != 0 || draw->state->depth_slope_bias != 0)
                  && draw->state->topology == PC_TOPOLOGY_TRIANGLES;
    for (uint32_t i = 0; i < bin->count; i++) {
        if (tile->last_facet + 1 == PC_TILE_FACETS || tile->fragment_count + PC_TILE_QUADS > PC_TILE_PIXELS)
            pc_shade_waiting(tile);
        uint32_t id = tile->last_facet + 1;
        outline shape = set_up(tile, bin, bin->triangles[i], allowed, &tile->facets[id]);
        if (pc_box_is_empty(shape.box)) continue;
        if (biased) bias_depth(draw->state, &tile->facets[id]);
        if (scan(tile, draw, path, test, &shape, id) && path != PC_PATH_UNSHADED)
            keep_facet(tile, bin, bin->triangles[i]);
    }
}

static early_test choose_test(const pc_cpu_draw *draw) {
    pc_compare compare = draw->state->depth_compare;
    if (draw->pipeline.tests_late) {
        // A fragment that fails now would fail later too, unless the fragments in between can undo that.
        bool settled = !draw->tests_stencil && !draw->pipeline.program->writes_depth && compare != PC_COMPARE_NOT_EQUAL;
        return draw->tests_depth && settled ? TEST_AND_KEEP : TEST_NOTHING;
    }
    if (!draw->tests_stencil && !draw->tests_depth) return TEST_NOTHING;
    if (!draw->tests_stencil && !draw->state->depth_write) return TEST_AND_KEEP;
    return !draw->tests_stencil && (compare == PC_COMPARE_LESS || compare == PC_COMPARE_LESS_EQUAL) ? TEST_NEARER
                                                                                                    : TEST_GENERAL;
}

void pc_rasterise_bin(pc_tile *tile, const pc_bin *bin) {
    pc_draw_path path = bin->draw->path;
    early_test test = choose_test(bin->draw);
    if (path == PC_PATH_DEFERRED && test == TEST_NEARER)
        rasterise(tile, bin, PC_PATH_DEFERRED, TEST_NEARER);
    else if (path == PC_PATH_UNSHADED && test == TEST_NEARER)
        rasterise(tile, bin, PC_PATH_UNSHADED, TEST_NEARER);
    else if (path == PC_PATH_IN_ORDER && test == TEST_AND_KEEP)
        rasterise(tile, bin, PC_PATH_IN_ORDER, TEST_AND_KEEP);
    else if (path == PC_PATH_IN_ORDER && test == TEST_NOTHING)
        rasterise(tile, bin, PC_PATH_IN_ORDER, TEST_NOTHING);
    else
        rasterise(tile, bin, path, test);
}
