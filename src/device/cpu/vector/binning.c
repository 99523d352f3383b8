// Sorts a chunk's visible triangles by tile.
#include "device/cpu/vector/bounds.h"
#include "device/cpu/vector/chunk.h"

static void *take_round_memory(pc_cpu_pass *pass, size_t size) {
    pc_workers_lock(pass->workers);
    void *memory = pc_arena_allocate(pass->round_memory, 1, size, NULL);
    if (!memory) pass->out_of_memory = true;
    pc_workers_unlock(pass->workers);
    return memory;
}

// A counting sort, which keeps the order within each tile.
static void fill_bins(pc_chunk_work *work, pc_bin shared, pc_bin *bins, pc_triangle *triangles) {
    for (uint32_t i = 0, start = 0; i < work->used_tile_count; i++) {
        pc_bin *bin = &bins[i];
        *bin = shared;
        bin->tile = work->used_tiles[i];
        bin->count = work->tile_counts[bin->tile];
        bin->triangles = &triangles[start];
        bin->next = work->chunk->bins;
        work->chunk->bins = bin;
        work->tile_counts[bin->tile] = start;
        start += bin->count;
    }
    for (uint32_t i = 0; i < work->binned_count; i++)
        triangles[work->tile_counts[work->binned[i].tile]++] = work->binned[i].triangle;
}

static void copy_to_pass(pc_chunk_work *work) {
    bool shaded = work->draw->path != PC_PATH_UNSHADED;
    size_t screen_size = work->vertex_count * sizeof(pc_screen_vertex),
           bins_size = work->used_tile_count * sizeof(pc_bin);
    size_t varyings_size = shaded ? (size_t)work->vertex_count * work->draw->varying_stride * sizeof(float) : 0;
    uint8_t *screen = take_round_memory(work->pass, screen_size + varyings_size + bins_size
                                                        + work->binned_count * sizeof(pc_triangle));
    if (!screen) return;
    uint8_t *varyings = screen + screen_size, *bins = varyings + varyings_size;
    pc_bin shared = {.draw = work->draw,
                     .vertices = memcpy(screen, work->screen, screen_size),
                     .varyings = memcpy(varyings, work->varyings, varyings_size)};
    fill_bins(work, shared, (pc_bin *)bins, (pc_triangle *)(bins + bins_size));
}

static void empty_bins(pc_chunk_work *work) {
    if (work->binned_count) copy_to_pass(work);
    for (uint32_t i = 0; i < work->used_tile_count; i++) work->tile_counts[work->used_tiles[i]] = 0;
    work->binned_count = work->used_tile_count = 0;
}

void pc_publish_bins(pc_chunk_work *work) {
    empty_bins(work);
    work->vertex_count = work->shaded_count;
}

PC_INLINE void add_to_tile(pc_chunk_work *work, pc_triangle triangle, uint32_t tile) {
    work->used_tiles[work->used_tile_count] = tile;
    work->used_tile_count += work->tile_counts[tile]++ == 0;
    work->binned[work->binned_count++] = (pc_binned_triangle){triangle, tile};
}

PC_INLINE void bin_triangle(pc_chunk_work *work, uint32_t a, uint32_t b, uint32_t c) {
    const pc_pipeline_desc *state = work->draw->state;
    const pc_screen_vertex *screen = work->screen;
    int64_t area = pc_signed_area(&screen[a], &screen[b], &screen[c]);
    bool has_faces = state->topology == PC_TOPOLOGY_TRIANGLES,
         front = !has_faces || (area < 0) == state->front_clockwise;
    if (area == 0 || (has_faces && state->cull == (front ? PC_CULL_FRONT : PC_CULL_BACK))) return;
    pc_pixel_box box = pc_box_overlap(pc_box_of_triangle(&screen[a], &screen[b], &screen[c]),
                                      pc_box_of_rect(work->draw->call->scissor));
    if (pc_box_is_empty(box)) return;

    if (work->binned_count >= PC_BINNED_TRIANGLES) empty_bins(work);
    pc_triangle triangle = {{(uint16_t)a, (uint16_t)b, (uint16_t)c}, front};
    for (int32_t y = box.first_y >> PC_TILE_BITS; y <= box.last_y >> PC_TILE_BITS; y++)
        for (int32_t x = box.first_x >> PC_TILE_BITS; x <= box.last_x >> PC_TILE_BITS; x++)
            add_to_tile(work, triangle, y * work->pass->tiles_across + x);
}

void pc_bin_triangle(pc_chunk_work *work, uint32_t a, uint32_t b, uint32_t c) { bin_triangle(work, a, b, c); }

static void bin_triangles(pc_chunk_work *work) {
    for (const uint16_t *v = work->corners, *end = v + 3 * work->chunk->count; v < end; v += 3) {
        uint32_t a = work->outcodes[v[0]], b = work->outcodes[v[1]], c = work->outcodes[v[2]];
        if (a & b & c) continue;
        if ((a | b | c) & PC_NEEDS_CLIPPING)
            pc_clip_triangle(work, v);
        else
            bin_triangle(work, v[0], v[1], v[2]);
    }
}

static pc_viewport viewport_of(pc_rect rect) {
    const float start[2] = {(float)rect.x, (float)rect.y}, radius[2] = {(float)rect.width / 2, (float)rect.height / 2};
    pc_viewport viewport;
    for (int axis = 0; axis < 2; axis++) {
        viewport.scale[axis] = radius[axis] * PC_SUBPIXELS;
        viewport.centre[axis] = (start[axis] + radius[axis]) * PC_SUBPIXELS;
        viewport.guard[axis] = PC_GUARD_BAND / radius[axis];
    }
    return viewport;
}

void pc_bin_chunk(pc_chunk_work *work) {
    work->draw = work->chunk->draw;
    work->viewport = viewport_of(work->draw->call->viewport);
    pc_shade_vertices(work);
    pc_topology topology = work->draw->state->topology;
    if (topology == PC_TOPOLOGY_TRIANGLES) bin_triangles(work);
    for (uint32_t i = 0; topology == PC_TOPOLOGY_LINES && i < work->chunk->count; i++)
        pc_expand_line(work, &work->corners[2 * i]);
    for (uint32_t i = 0; topology == PC_TOPOLOGY_POINTS && i < work->chunk->count; i++)
        pc_expand_point(work, work->corners[i]);
    pc_publish_bins(work);
}
