#include "side/draw/cell_indices.h"

#include <string.h>

enum { FEW_INDICES = 96 }; // Drawing so few again costs less than sorting them.

// The lens in squares of PC_SMALLEST_CELL, each of which is in one cell at most.
typedef struct cell_grid {
    const pc_lens *lens;
    uint32_t columns, rows;
    uint32_t *cells; // For each square, its cell plus 1, or 0.
    uint32_t *taken; // For each cell, the end of the last triangle that it took.
} cell_grid;

static uint16_t square_at(float pixel, uint32_t count) {
    return (uint16_t)pc_clamp(pixel / PC_SMALLEST_CELL, 0, (float)(count - 1));
}

static void mark_cell(cell_grid *grid, pc_rect rect, uint32_t cell) {
    for (int32_t row = rect.y / PC_SMALLEST_CELL; row * PC_SMALLEST_CELL < rect.y + rect.height; row++)
        for (int32_t column = rect.x / PC_SMALLEST_CELL; column * PC_SMALLEST_CELL < rect.x + rect.width; column++)
            grid->cells[(uint32_t)row * grid->columns + (uint32_t)column] = cell + 1;
}

static pc_box triangle_box(const pc_lens *lens, const pc_card_vertex *vertices, const uint32_t corners[3]) {
    pc_box box = pc_box_empty();
    for (int i = 0; i < 3; i++) {
        pc_vec4 clip = vertices[corners[i]].clip;
        if (!(clip.w > 0)) return pc_lens_box(lens);
        box = pc_box_with(
            box, (pc_vec2){(clip.x / clip.w + 1) * lens->size.x / 2, (clip.y / clip.w + 1) * lens->size.y / 2});
    }
    return box;
}

// The squares that a triangle's box touches, ends included.
typedef struct span {
    uint16_t left, top, right, bottom;
} span;

static span span_of(const cell_grid *grid, pc_box box) {
    return (span){square_at(box.min.x, grid->columns), square_at(box.min.y, grid->rows),
                  square_at(box.max.x, grid->columns), square_at(box.max.y, grid->rows)};
}

// Adds each triangle to the ranges of the cells that its span touches. With no `out->indices` it only counts.
static void deal(const cell_grid *grid, const span *spans, const uint32_t *indices, uint32_t count,
                 pc_cell_indices *out) {
    memset(grid->taken, 0, out->cell_count * sizeof *grid->taken);
    for (uint32_t at = 0; at < count; at += 3) {
        const span squares = spans[at / 3];
        for (uint32_t row = squares.top; row <= squares.bottom; row++) {
            for (uint32_t column = squares.left; column <= squares.right; column++) {
                uint32_t mark = grid->cells[row * grid->columns + column];
                if (!mark || grid->taken[mark - 1] > at) continue;
                grid->taken[mark - 1] = at + 3;
                pc_index_range *range = &out->ranges[mark - 1];
                if (out->indices) memcpy(&out->indices[range->first + range->count], &indices[at], 3 * sizeof *indices);
                range->count += 3;
            }
        }
    }
}

static bool count_and_deal(const pc_lit_draw *lit, const pc_drawing *drawing, const cell_grid *grid,
                           pc_cell_indices *out, pc_error *err) {
    pc_arena *arena = pc_picture_arena(lit->picture);
    const uint32_t *indices = &drawing->indices[lit->draw.first], count = lit->draw.count;
    span *spans = pc_arena_allocate(arena, count / 3, sizeof *spans, err);
    if (!spans) return false;
    for (uint32_t at = 0; at < count; at += 3)
        spans[at / 3] = span_of(grid, triangle_box(grid->lens, drawing->vertices, &indices[at]));
    deal(grid, spans, indices, count, out);
    for (pc_index_range *range = out->ranges; range < out->ranges + out->cell_count; range++) {
        range->first = out->index_count;
        out->index_count += range->count;
        range->count = 0;
    }
    out->indices = pc_arena_allocate(arena, out->index_count, sizeof *out->indices, err);
    if (out->indices) deal(grid, spans, indices, count, out);
    return out->indices;
}

bool pc_sort_into_cells(pc_lit_draw *lit, const pc_drawing *drawing, pc_cell_indices *out, pc_error *err) {
    *out = (pc_cell_indices){0};
    if (!lit->takes_light || lit->draw.count <= FEW_INDICES) return true;
    pc_arena *arena = pc_picture_arena(lit->picture);
    cell_grid grid = {lit->lens, .columns = (uint32_t)lit->lens->size.x / PC_SMALLEST_CELL + 1,
                      .rows = (uint32_t)lit->lens->size.y / PC_SMALLEST_CELL + 1};
    uint32_t count = pc_list_lamp_cells(lit, NULL);
    if (count == 1) return true;
    pc_rect *rects = pc_arena_allocate(arena, count, sizeof *rects, err);
    grid.cells = pc_arena_allocate_zeroed(arena, (size_t)grid.columns * grid.rows, sizeof *grid.cells, err);
    grid.taken = pc_arena_allocate(arena, count, sizeof *grid.taken, err);
    out->ranges = pc_arena_allocate_zeroed(arena, count, sizeof *out->ranges, err);
    if (!rects || !grid.cells || !grid.taken || !out->ranges) return false;
    out->cell_count = pc_list_lamp_cells(lit, rects);
    for (uint32_t i = 0; i < count; i++) mark_cell(&grid, rects[i], i);
    return count_and_deal(lit, drawing, &grid, out, err);
}

bool pc_append_cell_indices(pc_arena *arena, pc_cell_indices *sorted, pc_drawing *drawing, pc_error *err) {
    size_t total = drawing->index_count;
    for (uint32_t i = 0; i < drawing->draw_count; i++) total += sorted[i].index_count;
    if (total == drawing->index_count) return true;
    uint32_t *all = pc_arena_allocate(arena, total, sizeof *all, err);
    if (!all) return false;
    memcpy(all, drawing->indices, drawing->index_count * sizeof *all);
    drawing->indices = all;
    for (pc_cell_indices *each = sorted; each < sorted + drawing->draw_count; each++) {
        if (!each->index_count) continue;
        memcpy(&all[drawing->index_count], each->indices, each->index_count * sizeof *all);
        for (uint32_t i = 0; i < each->cell_count; i++) each->ranges[i].first += drawing->index_count;
        drawing->index_count += each->index_count;
    }
    return true;
}
