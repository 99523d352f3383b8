// Packs a tile's waiting fragments into batches and runs the fragment shader on them. The quads of a batch come from
// any triangles of one draw, so small triangles still fill the vectors.
#include "device/cpu/vector/tile.h"

PC_INLINE vfloat plane_at(vfloat origin, vfloat per_x, vfloat per_y, int plane, vfloat x, vfloat y) {
    return (vf_spread(origin, plane) + vf_spread(per_y, plane) * y)
           + vf_spread(per_x, plane) * x; // As the rasteriser sums.
}

PC_INLINE void load_planes(pc_batch *batch, const pc_facet *const *facets, bool needs_depth, vfloat x, vfloat y,
                           int k) {
    vfloat origin = (vfloat)FROM_QUADS((qint)facets[q]->origin), per_x = (vfloat)FROM_QUADS((qint)facets[q]->per_x);
    vfloat per_y = (vfloat)FROM_QUADS((qint)facets[q]->per_y);
    vfloat inverse_w = plane_at(origin, per_x, per_y, PC_PLANE_INVERSE_W, x, y), w = 1 / inverse_w;
    batch->weights[0][k] = plane_at(origin, per_x, per_y, PC_PLANE_SECOND, x, y) * w;
    batch->weights[1][k] = plane_at(origin, per_x, per_y, PC_PLANE_THIRD, x, y) * w;
    if (!needs_depth) return;
    batch->frag_coord[2][k] = plane_at(origin, per_x, per_y, PC_PLANE_DEPTH, x, y);
    batch->frag_coord[3][k] = inverse_w;
}

// Inside a large triangle, a batch is a strip: whole quads of one facet, side by side.
PC_INLINE bool is_strip(const pc_fragment fragments[PC_QUADS]) {
    pc_fragment first = fragments[0] | PC_PIXEL_BITS, misfit = 0;
#pragma GCC unroll 8
    for (uint32_t q = 0; q < PC_QUADS; q++) misfit |= fragments[q] ^ (first + (q << PC_QUAD_SHIFT));
    return !misfit && pc_fragment_quad(first) % PC_QUADS_ACROSS <= PC_QUADS_ACROSS - PC_QUADS;
}

// Written for any quads. For a strip the compiler finds what they share, and works it out once.
PC_INLINE void load_batch(pc_tile *tile, const pc_cpu_draw *draw, const pc_fragment fragments[PC_QUADS], bool strip) {
    pc_batch *batch = &tile->batch;
    const pc_facet *facets[PC_QUADS];
    int32_t left[PC_QUADS], top[PC_QUADS];
    const pc_fragment leader = fragments[0];
#pragma GCC unroll 8
    for (int q = 0; q < PC_QUADS; q++) {
        pc_fragment fragment = strip ? leader : fragments[q];
        facets[q] = &tile->facets[fragment >> PC_FACET_SHIFT];
        left[q] = 2 * (int32_t)(pc_fragment_quad(fragment) % PC_QUADS_ACROSS) + (strip ? 2 * q : 0);
        top[q] = 2 * (int32_t)(pc_fragment_quad(fragment) / PC_QUADS_ACROSS);
        batch->sources[q] = facets[q]->source;
        batch->quad_x[q] = tile->x + left[q];
        batch->quad_y[q] = tile->y + top[q];
    }
    batch->is_strip = strip;
    const vint pixel_bit = PC_EVERY_QUAD(1, 2, 4, 8);
    vfloat x[PC_PARTS], y[PC_PARTS];
    if (strip) {
        EACH(x[k] = vi_to_float(vi_lane_x() + k * PC_WIDTH / 2) + (float)left[0];
             y[k] = vi_to_float(vi_lane_y()) + (float)top[0]; batch->covered[k] = vi(-1));
    } else {
        EACH(vint packed = FROM_QUADS((qint){0} + (int32_t)fragments[k * PC_VECTOR_QUADS + q]);
             x[k] = vi_to_float((packed >> (PC_QUAD_SHIFT - 1) & (PC_TILE - 2)) + (vi_lane_x() & 1));
             y[k] = vi_to_float((packed >> (PC_QUAD_SHIFT + PC_TILE_BITS - 2) & (PC_TILE - 2)) + vi_lane_y());
             batch->covered[k] = (packed & pixel_bit) == pixel_bit);
    }
    EACH(batch->frag_coord[0][k] = x[k] + ((float)tile->x + 0.5f);
         batch->frag_coord[1][k] = y[k] + ((float)tile->y + 0.5f));
    const pc_cpu_program *program = draw->pipeline.program;
    bool needs_depth = program->reads_depth || draw->pipeline.tests_late;
    if (program->interpolates || needs_depth)
        EACH(load_planes(batch, &facets[k * PC_VECTOR_QUADS], needs_depth, x[k], y[k], k));
}

PC_INLINE int32_t *quad_in(void *pixels, pc_fragment fragment) {
    return (int32_t *)pixels + 4 * pc_fragment_quad(fragment);
}

static void test_late(pc_tile *tile, const pc_cpu_draw *draw, const pc_fragment *fragments, int k) {
    pc_batch *batch = &tile->batch;
    vfloat depth = (vfloat)FROM_QUADS(q_load(quad_in(tile->depth, fragments[q])));
    vint stencil = FROM_QUADS(q_load(quad_in(tile->stencil, fragments[q]))), covered = batch->covered[k];
    batch->covered[k] = pc_test_pixels(draw, covered, pc_front_facing(batch, k), vf_saturate(batch->frag_coord[2][k]),
                                       &depth, &stencil);
    EACH_QUAD(q_store_masked(quad_in(tile->depth, fragments[q]), vi_quad(covered, q), vi_quad((vint)depth, q));
              q_store_masked(quad_in(tile->stencil, fragments[q]), vi_quad(covered, q), vi_quad(stencil, q)));
}

PC_INLINE void shade_batch(pc_tile *tile, const pc_cpu_draw *draw, const pc_fragment fragments[PC_QUADS], bool strip) {
    load_batch(tile, draw, fragments, strip);
    draw->pipeline.code->fragment(&tile->batch);
    if (draw->pipeline.tests_late && (draw->tests_depth || draw->tests_stencil))
        EACH(test_late(tile, draw, &fragments[k * PC_VECTOR_QUADS], k));
    pc_write_colors(tile, draw);
}

// How many of the next fragments touch no pixel twice. A fragment must see what those before it wrote.
PC_INLINE uint32_t count_apart(const pc_fragment *fragments, uint32_t count) {
    if (fragments[0] >> PC_FACET_SHIFT == fragments[count - 1] >> PC_FACET_SHIFT) return count;
    for (uint32_t later = 1; later < count; later++)
        for (uint32_t earlier = 0; earlier < later; earlier++)
            if (!pc_fragment_quad(fragments[later] ^ fragments[earlier])
                && fragments[later] & fragments[earlier] & PC_PIXEL_BITS)
                return later;
    return count;
}

static void shade_fragments(pc_tile *tile, const pc_cpu_draw *draw, const pc_fragment *fragments, uint32_t count) {
    tile->batch.bindings = &draw->bindings;
    for (uint32_t taken = 0; count > 0; fragments += taken, count -= taken) {
        taken = pc_min_u32(count, PC_QUADS);
        if (taken == PC_QUADS && is_strip(fragments)) {
            shade_batch(tile, draw, fragments, true);
            continue;
        }
        if (draw->path == PC_PATH_IN_ORDER) taken = count_apart(fragments, taken);
        pc_fragment padded[PC_QUADS]; // Spare quads repeat a real one, with no pixel covered.
        for (uint32_t q = 0; taken < PC_QUADS && q < PC_QUADS; q++)
            padded[q] = q < taken ? fragments[q] : fragments[0] & ~PC_PIXEL_BITS;
        shade_batch(tile, draw, taken < PC_QUADS ? padded : fragments, false);
    }
}

// Makes a fragment for each facet that shows in each quad: the first of its pixels there speaks for them all.
static void collect_shown(pc_tile *tile) {
    const vint own_bit = PC_EVERY_QUAD(1, 2, 4, 8);
    vint quad = vi_lane_x() >> 1;
    uint32_t count = 0;
    for (uint32_t at = 0; at < PC_COUNT_OF(tile->shown); at++, quad += PC_VECTOR_QUADS) {
        vint id = tile->shown[at], present = id != 0;
        if (!vi_any(present)) continue;
        tile->shown[at] = vi(0);
        if (!vi_any(id != id[0])) {
            pc_queue_whole_quads(tile, (uint32_t)id[0], at, &count);
            continue;
        }
        vint pixels = own_bit | ((id == SHUFFLE(id, id, 1, 2, 3, 0)) & (vint)PC_EVERY_QUAD(2, 4, 8, 1))
                      | ((id == SHUFFLE(id, id, 2, 3, 0, 1)) & (vint)PC_EVERY_QUAD(4, 8, 1, 2))
                      | ((id == SHUFFLE(id, id, 3, 0, 1, 2)) & (vint)PC_EVERY_QUAD(8, 1, 2, 4));
        uint32_t speakers = vi_sign_bits(present & ((pixels & (own_bit - 1)) == 0)), packed[PC_WIDTH];
        vi_store(packed, id << PC_FACET_SHIFT | quad << PC_QUAD_SHIFT | pixels);
#pragma GCC unroll 16
        for (int lane = 0; lane < PC_WIDTH; lane++) {
            tile->fragments[count] = packed[lane];
            count += speakers >> lane & 1;
        }
    }
    tile->fragment_count = count;
}

PC_INLINE uint32_t group_of(const pc_tile *tile, pc_fragment fragment) {
    return tile->facets[fragment >> PC_FACET_SHIFT].group;
}

static void shade_by_group(pc_tile *tile) {
    uint32_t *ends = memset(tile->group_ends, 0, tile->group_count * sizeof *ends);
    for (uint32_t i = 0; i < tile->fragment_count; i++) ends[group_of(tile, tile->fragments[i])]++;
    for (uint32_t group = 0, start = 0; group < tile->group_count; group++) {
        uint32_t count = ends[group];
        ends[group] = start;
        start += count;
    }
    for (uint32_t i = 0; i < tile->fragment_count; i++)
        tile->sorted[ends[group_of(tile, tile->fragments[i])]++] = tile->fragments[i];
    for (uint32_t group = 0, start = 0; group < tile->group_count; start = ends[group++])
        shade_fragments(tile, tile->groups[group], &tile->sorted[start], ends[group] - start);
}

void pc_shade_waiting(pc_tile *tile) {
    if (!tile->group_count) return;
    if (tile->groups[0]->path == PC_PATH_DEFERRED) collect_shown(tile);
    if (tile->group_count == 1)
        shade_fragments(tile, tile->groups[0], tile->fragments, tile->fragment_count);
    else
        shade_by_group(tile);
    tile->last_facet = tile->group_count = tile->fragment_count = 0;
}
