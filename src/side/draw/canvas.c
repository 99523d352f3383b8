#include "side/draw/canvas.h"

#include "frame/pipelines.h"
#include "side/draw/shape.h"

#include "card_shader.h"

#include <string.h>

enum { OPAQUE, BLENDED }; // The two lists of draws.
enum { LOOK_BACK = 24 };  // Searching more draws than this for a match costs more than it saves.

typedef struct pc_canvas_piece {
    uint32_t first_index, index_count, list, draw;
} piece;

void pc_canvas_start(pc_canvas *canvas, const pc_lens *lens) {
    canvas->lens = lens;
    canvas->vertices.count = canvas->indices.count = canvas->pieces.count = canvas->piece_start = 0;
    canvas->draws[OPAQUE].count = canvas->draws[BLENDED].count = canvas->shapes.count = canvas->rims.count = 0;
}

void pc_canvas_release(pc_canvas *canvas) {
    void *arrays[] = {canvas->vertices.items,      canvas->indices.items,        canvas->pieces.items,
                      canvas->draws[OPAQUE].items, canvas->draws[BLENDED].items, canvas->shapes.items,
                      canvas->rims.items};
    for (size_t i = 0; i < PC_COUNT_OF(arrays); i++) pc_release(canvas->allocator, arrays[i]);
}

bool pc_canvas_reserve(pc_canvas *canvas, size_t vertices, size_t triangles, pc_error *err) {
    return pc_array_reserve(canvas->allocator, &canvas->vertices, canvas->vertices.count + vertices, err)
           && pc_array_reserve(canvas->allocator, &canvas->indices, canvas->indices.count + 3 * triangles, err);
}

pc_card_vertex *pc_place_vertex(pc_card_vertex *vertex, const pc_lens *lens, const pc_seen_point *point, float z,
                                const pc_card_style *style) {
    pc_vec2 clip = pc_lens_clip(lens, point->pixel);
    // Field by field, since a compound literal would first clear all of it, which takes longer.
    vertex->clip = (pc_vec4){clip.x * point->w, clip.y * point->w, z * point->w, point->w};
    vertex->place = point->place;
    vertex->cover = 1;
    vertex->uv = vertex->gradient = (pc_vec2){0, 0};
    vertex->fade = point->fade;
    vertex->style = *style;
    return vertex;
}

// The latest draw of that look which the piece can join without passing anything that it overlaps, or else `count`.
static size_t find_draw(const pc_card_draw *draws, size_t count, const pc_look *look, pc_box box, bool is_edge) {
    for (size_t i = count; i-- > 0 && count - i <= LOOK_BACK;) {
        if (memcmp(&draws[i].look, look, sizeof *look) == 0) return i;
        bool may_pass = look->cover == PC_COVER_OPAQUE || (is_edge && draws[i].only_edges);
        if (!may_pass && pc_boxes_meet(draws[i].extent.box, box)) break;
    }
    return count;
}

static pc_extent merged(pc_extent a, pc_extent b) {
    return (pc_extent){pc_box_union(a.box, b.box), pc_min(a.least_z, b.least_z), pc_max(a.most_z, b.most_z),
                       a.pixels + b.pixels, a.vertex_count + b.vertex_count};
}

bool pc_canvas_end_piece(pc_canvas *canvas, const pc_look *look, pc_extent extent, bool is_edge, pc_error *err) {
    uint32_t list = look->cover == PC_COVER_OPAQUE ? OPAQUE : BLENDED;
    size_t found = find_draw(canvas->draws[list].items, canvas->draws[list].count, look, extent.box, is_edge);
    const pc_card_draw fresh = {.look = *look, .extent = pc_extent_empty(), .only_edges = true};
    if (found == canvas->draws[list].count && !pc_array_push(canvas->allocator, &canvas->draws[list], fresh, err))
        return false;
    const piece added = {(uint32_t)canvas->piece_start, (uint32_t)(canvas->indices.count - canvas->piece_start), list,
                         (uint32_t)found};
    pc_card_draw *draw = &canvas->draws[list].items[found];
    draw->extent = merged(draw->extent, extent);
    draw->index_count += added.index_count;
    draw->only_edges &= is_edge;
    canvas->piece_start = canvas->indices.count;
    return pc_array_push(canvas->allocator, &canvas->pieces, added, err);
}

// Opaque draws, and the pieces in them, go near to far, so that a GPU can skip what is hidden.
static size_t place_of_draw(const pc_canvas *canvas, uint32_t list, size_t draw) {
    size_t opaque_count = canvas->draws[OPAQUE].count;
    return list == OPAQUE ? opaque_count - 1 - draw : opaque_count + draw;
}

static void sort_indices(const pc_canvas *canvas, pc_card_draw *draws, size_t draw_count, uint32_t *indices) {
    uint32_t start = 0;
    for (pc_card_draw *draw = draws; draw < draws + draw_count; draw++) {
        draw->first_index = start;
        start += draw->index_count;
        draw->index_count = 0;
    }
    for (uint32_t list = OPAQUE; list <= BLENDED; list++) {
        for (size_t i = 0, count = canvas->pieces.count; i < count; i++) {
            const piece *p = &canvas->pieces.items[list == OPAQUE ? count - 1 - i : i];
            if (p->list != list || !p->index_count) continue;
            pc_card_draw *draw = &draws[place_of_draw(canvas, list, p->draw)];
            memcpy(&indices[draw->first_index + draw->index_count], &canvas->indices.items[p->first_index],
                   p->index_count * sizeof *indices);
            draw->index_count += p->index_count;
        }
    }
}

bool pc_canvas_finish(pc_canvas *canvas, pc_arena *arena, pc_drawing *out, pc_error *err) {
    size_t draw_count = canvas->draws[OPAQUE].count + canvas->draws[BLENDED].count;
    pc_card_vertex *vertices = pc_arena_allocate(arena, canvas->vertices.count, sizeof *vertices, err);
    uint32_t *indices = pc_arena_allocate(arena, canvas->indices.count, sizeof *indices, err);
    pc_card_draw *draws = pc_arena_allocate(arena, draw_count, sizeof *draws, err);
    if (!vertices || !indices || !draws) return false;
    pc_place_shapes(canvas);
    pc_workers_copy(canvas->workers, vertices, canvas->vertices.items, canvas->vertices.count * sizeof *vertices);
    for (uint32_t list = OPAQUE; list <= BLENDED; list++)
        for (size_t i = 0; i < canvas->draws[list].count; i++)
            draws[place_of_draw(canvas, list, i)] = canvas->draws[list].items[i];
    sort_indices(canvas, draws, draw_count, indices);
    *out = (pc_drawing){vertices,
                        indices,
                        draws,
                        (uint32_t)canvas->vertices.count,
                        (uint32_t)canvas->indices.count,
                        (uint32_t)draw_count};
    return true;
}

void pc_describe_card_vertex(pc_pipeline_desc *desc) {
#define ATTRIBUTE(name, components, field) \
    desc->attributes[PC_CARD_ATTRIBUTE_IN_##name] = pc_floats_at(offsetof(pc_card_vertex, field), components)
    ATTRIBUTE(CLIP, 4, clip);
    ATTRIBUTE(PLACE, 4, place);
    ATTRIBUTE(UVS, 4, uv);
    ATTRIBUTE(FADE, 1, fade);
    ATTRIBUTE(COLOR, 4, style.color);
    ATTRIBUTE(SECOND_COLOR, 4, style.second_color);
    ATTRIBUTE(SURFACE, 4, style.surface);
    ATTRIBUTE(AXES, 4, style.axes);
    ATTRIBUTE(CELL, 4, style.cell);
#undef ATTRIBUTE
    desc->streams[0].stride = sizeof(pc_card_vertex);
}
