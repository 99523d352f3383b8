#include "side/shadow/blocker.h"

#include "frame/font.h"
#include "side/scene.h"
#include "side/tile_map.h"

#include <inttypes.h>

// A tile map is cut into squares of this many cells a side, so that a lamp looks at only those near it.
enum { CELLS_IN_A_PART = 16, MAX_POINTS = 1 << 16 };

#define PC_FIELD_OWNER pc_blocker
static const pc_field rows[] = {
    PC_FLAG_ROW(enabled, "It stops the light of lamps."),
    PC_ROW(points, POINTS, -PC_FAR, PC_FAR, "m", "A polygon that blocks in place of its outline.",
           .count_offset = offsetof(pc_blocker, point_count)),
};
const pc_field_table pc_blocker_fields = PC_TABLE("blocker", rows);
#undef PC_FIELD_OWNER

static bool build_polygon(pc_engine *engine, const pc_vec2 *points, uint32_t count, pc_outline_store *store,
                          pc_outline *out, pc_error *err) {
    const pc_element_desc polygon = {.kind = PC_ELEMENT_POLYGON, .points = points, .point_count = count};
    return pc_outline_build(&engine->context.allocator, &engine->sides->scratch, &polygon, store, out, err);
}

bool pc_blocker_check(pc_engine *engine, const pc_element_desc *desc, pc_error *err) {
    const pc_blocker *blocker = &desc->blocker;
    if (!blocker->point_count) return true;
    if (blocker->point_count < 3 || blocker->point_count > MAX_POINTS)
        return pc_fail(err, PC_ERROR_ARGUMENT, "element blocker.points has %" PRIu32 "; it needs from 3 to %d, or none",
                       blocker->point_count, MAX_POINTS);
    pc_outline unused;
    return build_polygon(engine, blocker->points, blocker->point_count, &engine->sides->scratch.store, &unused, err)
           || pc_fail_within(err, "element blocker.points");
}

void pc_blocker_release(pc_engine *engine, pc_element_record *element) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_blocker_state *state = element->roles.blocker;
    if (!state) return;
    pc_release(allocator, state->edges.items);
    pc_release(allocator, state->parts.items);
    pc_outline_store_release(allocator, &state->store);
    pc_release(allocator, state);
}

bool pc_is_part_of_blocker(const pc_engine *engine, const pc_element_desc *desc) {
    if (desc->blocker.enabled) return true;
    const pc_element_record *above = desc->parent.generation ? pc_element_lookup(engine, desc->parent, NULL) : NULL;
    while (above && !above->desc.blocker.enabled) above = above->parent;
    return above;
}

// ---- Outlines

static bool outline_text(pc_engine *engine, const pc_text *text, pc_blocker_state *state, pc_error *err) {
    pc_vec2 size;
    const pc_font_record *font = pc_font_find(engine, text->font, err);
    if (!font || !pc_font_measure(engine, text->font, text->string, &size, err)) return false;
    size = pc_vec2_scale(size, text->size);
    float left = text->align == PC_ALIGN_CENTER ? -size.x / 2 : text->align == PC_ALIGN_RIGHT ? -size.x : 0;
    float right = left + size.x, top = font->ascent * text->size, bottom = top - size.y;
    pc_vec2 corners[4];
    pc_box_outline((pc_box){{left, bottom}, {right, top}}, corners);
    return build_polygon(engine, corners, PC_COUNT_OF(corners), &state->store, &state->outline, err);
}

static bool build_own_outline(pc_engine *engine, const pc_element_record *element, pc_blocker_state *state,
                              pc_error *err) {
    const pc_element_desc *desc = &element->desc;
    if (desc->blocker.point_count)
        return build_polygon(engine, desc->blocker.points, desc->blocker.point_count, &state->store, &state->outline,
                             err);
    return desc->kind != PC_ELEMENT_TEXT || outline_text(engine, &desc->text, state, err);
}

static const pc_outline *outline_of(const pc_element_record *element) {
    bool has_own = element->desc.blocker.point_count || element->desc.kind == PC_ELEMENT_TEXT;
    return has_own ? &element->roles.blocker->outline : &element->outline;
}

static bool trace_outline(const pc_allocator *allocator, const pc_outline *outline, pc_blocker_state *state,
                          pc_error *err) {
    if (!pc_array_reserve(allocator, &state->edges, outline->count, err)) return false;
    for (uint32_t i = 0; i < outline->count; i++)
        state->edges.items[state->edges.count++] =
            (pc_edge){outline->points[i], outline->points[(i + 1) % outline->count]};
    const pc_blocker_part whole = {0, outline->count, pc_outline_box(outline)};
    return !outline->count || pc_array_push(allocator, &state->parts, whole, err);
}

// ---- Tile maps

static pc_vec2 corner_of(const pc_element_record *map, pc_map_cell at) {
    return pc_vec2_add(map->outline.min, (pc_vec2){map->desc.size.x * (float)at.x, map->desc.size.y * (float)at.y});
}

// One of a cell's four sides: the way along it, the way out through it, and the corner at which it starts.
typedef struct cell_side {
    pc_map_cell along, out, start;
} cell_side;

static bool is_bare(const pc_tiles *tiles, pc_map_cell first, pc_map_cell at, const cell_side *side) {
    bool is_in_part =
        at.x >= first.x && at.x < first.x + CELLS_IN_A_PART && at.y >= first.y && at.y < first.y + CELLS_IN_A_PART;
    return is_in_part && pc_map_cell_is_exposed(tiles, at, side->out);
}

// Adds one edge for each straight run of bare sides that starts at a cell.
static bool trace_cell(const pc_allocator *allocator, const pc_element_record *map, pc_map_cell first, pc_map_cell at,
                       pc_error *err) {
    static const cell_side sides[] = {
        {{1, 0}, {0, -1}, {0, 0}}, {{0, 1}, {1, 0}, {1, 0}}, {{-1, 0}, {0, 1}, {1, 1}}, {{0, -1}, {-1, 0}, {0, 1}}};
    const pc_tiles *tiles = &map->desc.tiles;
    for (const cell_side *side = sides; side < sides + PC_COUNT_OF(sides); side++) {
        pc_map_cell before = pc_map_cell_subtract(at, side->along), end = at;
        if (!is_bare(tiles, first, at, side) || is_bare(tiles, first, before, side)) continue;
        while (is_bare(tiles, first, end, side)) end = pc_map_cell_add(end, side->along);
        const pc_edge edge = {corner_of(map, pc_map_cell_add(at, side->start)),
                              corner_of(map, pc_map_cell_add(end, side->start))};
        if (!pc_array_push(allocator, &map->roles.blocker->edges, edge, err)) return false;
    }
    return true;
}

static bool trace_part(const pc_allocator *allocator, const pc_element_record *map, pc_map_cell first, pc_error *err) {
    pc_blocker_state *state = map->roles.blocker;
    const pc_map_cell end = pc_map_cell_add(first, (pc_map_cell){CELLS_IN_A_PART, CELLS_IN_A_PART});
    pc_blocker_part part = {(uint32_t)state->edges.count, 0, {corner_of(map, first), corner_of(map, end)}};
    bool is_empty = true;
    for (int i = 0; i < CELLS_IN_A_PART * CELLS_IN_A_PART; i++) {
        pc_map_cell at = pc_map_cell_add(first, (pc_map_cell){i % CELLS_IN_A_PART, i / CELLS_IN_A_PART});
        if (!pc_map_cell_is_filled(&map->desc.tiles, at)) continue;
        is_empty = false;
        if (!trace_cell(allocator, map, first, at, err)) return false;
    }
    part.count = (uint32_t)state->edges.count - part.first;
    return is_empty || pc_array_push(allocator, &state->parts, part, err);
}

static bool trace_tiles(const pc_allocator *allocator, const pc_element_record *map, pc_error *err) {
    const pc_tiles *tiles = &map->desc.tiles;
    for (int64_t row = 0; map->outline.count && row < pc_tiles_rows(tiles); row += CELLS_IN_A_PART)
        for (int64_t column = 0; column < tiles->columns; column += CELLS_IN_A_PART)
            if (!trace_part(allocator, map, (pc_map_cell){column, row}, err)) return false;
    return true;
}

// ---- Either

static bool is_current(const pc_blocker_state *state, const pc_element_record *element) {
    const pc_text *was = &state->text, *is = &element->desc.text;
    return state->is_traced && state->shape_version == element->roles.shape_version && was->size == is->size
           && was->align == is->align && was->font.slot == is->font.slot && was->font.generation == is->font.generation;
}

bool pc_blocker_trace(pc_engine *engine, pc_element_record *element, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    if (!element->roles.blocker)
        element->roles.blocker = pc_allocate_zeroed(allocator, 1, sizeof(pc_blocker_state), err);
    pc_blocker_state *state = element->roles.blocker;
    if (!state) return false;
    if (is_current(state, element)) return true;
    state->edges.count = state->parts.count = 0;
    state->shape_version = element->roles.shape_version;
    state->text = element->desc.text;
    state->is_traced = pc_blocks_by_cells(&element->desc)
                           ? trace_tiles(allocator, element, err)
                           : build_own_outline(engine, element, state, err)
                                 && trace_outline(allocator, outline_of(element), state, err);
    return state->is_traced;
}

bool pc_blocker_contains(const pc_element_record *element, pc_vec2 point) {
    const pc_element_desc *desc = &element->desc;
    if (!pc_blocks_by_cells(desc)) return pc_outline_contains(outline_of(element), point);
    pc_vec2 from_corner = pc_vec2_subtract(point, element->outline.min);
    float most = (float)desc->tiles.count + 1;
    return pc_map_cell_is_filled(&desc->tiles,
                                 (pc_map_cell){(int64_t)floorf(pc_clamp(from_corner.x / desc->size.x, -1, most)),
                                               (int64_t)floorf(pc_clamp(from_corner.y / desc->size.y, -1, most))});
}
