#include "side/shadow/casters.h"

#include "side/scene.h"

#include <string.h>

enum { MAX_CELLS_ACROSS = 256 };
static const float SMALLEST_CELL = 1; // In metres. Few lamps reach less far, so a finer grid would only cost more.

// What was last posed is kept, so that many queries, or the frames of a still scene, share the work.
struct pc_shadows {
    pc_posed_shadows posed;
    bool is_posed;
    uint64_t changes, steps;
    float blend;
};

void pc_shadows_release(pc_engine *engine, pc_side_record *scene) {
    if (!scene->shadows) return;
    const pc_posed_shadows *posed = &scene->shadows->posed;
    void *blocks[] = {posed->casters.items, posed->starts.items, posed->members.items, scene->shadows};
    for (size_t i = 0; i < PC_COUNT_OF(blocks); i++) pc_release(&engine->context.allocator, blocks[i]);
}

// ---- Casters

static bool add_casters(pc_engine *engine, pc_element_record *element, float blend, pc_posed_shadows *posed,
                        pc_error *err) {
    pc_placement placement = pc_element_placement(element, blend);
    if (placement.flat || placement.pinned || !isnormal(pc_affine_determinant(&placement.transform))) return true;
    if (!pc_blocker_trace(engine, element, err)) return false;
    const pc_blocker_state *state = element->roles.blocker;
    float z = placement.depth * element->scene->desc.ground.extent;
    for (size_t i = 0; i < state->parts.count; i++) {
        const pc_blocker_part *part = &state->parts.items[i];
        pc_caster caster = {element, part->count ? &state->edges.items[part->first] : NULL, part->count,
                            placement.transform, pc_bounds_empty()};
        for (int corner = 0; corner < 4; corner++) {
            pc_vec2 place = pc_affine_point(&placement.transform, pc_box_corner(part->box, corner));
            caster.bounds = pc_bounds_with(caster.bounds, (pc_vec3){place.x, place.y, z});
        }
        if (!pc_vec3_is_finite(caster.bounds.min) || !pc_vec3_is_finite(caster.bounds.max)) continue;
        if (!pc_array_push(&engine->context.allocator, &posed->casters, caster, err)) return false;
    }
    return true;
}

bool pc_caster_contains(const pc_caster *caster, pc_vec2 place) {
    return pc_blocker_contains(caster->element, pc_affine_undo_point(&caster->transform, place));
}

pc_edge pc_caster_edge(const pc_caster *caster, uint32_t index, pc_vec2 origin) {
    pc_affine m = caster->transform;
    m.origin = pc_vec2_subtract(m.origin, origin);
    pc_vec2 a = pc_affine_point(&m, caster->edges[index].a), b = pc_affine_point(&m, caster->edges[index].b);
    return pc_affine_mirrors(&m) ? (pc_edge){b, a} : (pc_edge){a, b};
}

// ---- The grid

static uint32_t cell_at(float offset, float cells_per_metre, uint32_t count) {
    return (uint32_t)pc_clamp(offset * cells_per_metre, 0, (float)(count - 1));
}

static pc_cell_range cells_under(const pc_posed_shadows *grid, const pc_bounds *bounds) {
    return (pc_cell_range){cell_at(bounds->min.x - grid->origin.x, grid->cells_per_metre.x, grid->columns),
                           cell_at(bounds->max.x - grid->origin.x, grid->cells_per_metre.x, grid->columns),
                           cell_at(bounds->min.y - grid->origin.y, grid->cells_per_metre.y, grid->rows),
                           cell_at(bounds->max.y - grid->origin.y, grid->cells_per_metre.y, grid->rows)};
}

// About as many cells as casters, and as nearly square as may be.
static void size_grid(pc_posed_shadows *grid) {
    pc_bounds all = pc_bounds_empty();
    for (size_t i = 0; i < grid->casters.count; i++) all = pc_bounds_union(all, grid->casters.items[i].bounds);
    pc_vec2 size = {pc_max(all.max.x - all.min.x, SMALLEST_CELL), pc_max(all.max.y - all.min.y, SMALLEST_CELL)};
    float side = pc_max(sqrtf(size.x * size.y / (float)grid->casters.count), SMALLEST_CELL);
    grid->columns = (uint32_t)pc_clamp(size.x / side, 1, MAX_CELLS_ACROSS);
    grid->rows = (uint32_t)pc_clamp(size.y / side, 1, MAX_CELLS_ACROSS);
    grid->origin = (pc_vec2){all.min.x, all.min.y};
    grid->cells_per_metre = (pc_vec2){(float)grid->columns / size.x, (float)grid->rows / size.y};
}

// A counting sort. With no `members` it counts; with them it fills each cell from its end, which leaves its start.
static void deal_casters(pc_posed_shadows *grid, uint32_t *members) {
    for (uint32_t i = 0; i < grid->casters.count; i++) {
        pc_cell_range range = cells_under(grid, &grid->casters.items[i].bounds);
        for (uint32_t row = range.bottom; row <= range.top; row++) {
            for (uint32_t column = range.left; column <= range.right; column++) {
                uint32_t *start = &grid->starts.items[row * grid->columns + column];
                if (members)
                    members[--*start] = i;
                else
                    ++*start;
            }
        }
    }
}

static bool fill_grid(const pc_allocator *allocator, pc_posed_shadows *grid, pc_error *err) {
    const size_t usual_cells_of_a_caster = 4; // With room for this many, casters that move seldom need more.
    size_grid(grid);
    size_t cells = (size_t)grid->columns * grid->rows, count = grid->casters.count, total = 0;
    if (!pc_array_reserve(allocator, &grid->starts, (cells > count ? cells : count) + 1, err)) return false;
    memset(grid->starts.items, 0, (cells + 1) * sizeof *grid->starts.items);
    deal_casters(grid, NULL);
    for (size_t i = 0; i <= cells; i++) {
        total += grid->starts.items[i];
        grid->starts.items[i] = (uint32_t)total;
    }
    size_t usual = count * usual_cells_of_a_caster;
    if (!pc_check_range((double)total, 0, UINT32_MAX, "the number of overlaps among blockers", err)
        || !pc_array_reserve(allocator, &grid->members, total > usual ? total : usual, err))
        return false;
    deal_casters(grid, grid->members.items);
    return true;
}

static void enter_cell(pc_caster_search *search) {
    const uint32_t *start = &search->shadows->starts.items[search->row * search->shadows->columns + search->column];
    search->next = start[0];
    search->end = start[1];
}

pc_caster_search pc_search_casters(const pc_posed_shadows *shadows, pc_bounds bounds) {
    pc_cell_range range = cells_under(shadows, &bounds);
    pc_caster_search search = {shadows, bounds, range, .column = range.left, .row = range.bottom};
    enter_cell(&search);
    return search;
}

static bool bounds_touch(const pc_bounds *a, const pc_bounds *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y
           && a->min.z <= b->max.z && b->min.z <= a->max.z;
}

// A caster that lies in several of the searched cells counts in the first of them.
static bool is_first_meeting(const pc_caster_search *search, const pc_caster *caster) {
    pc_cell_range own = cells_under(search->shadows, &caster->bounds);
    return search->column == pc_max_u32(own.left, search->range.left)
           && search->row == pc_max_u32(own.bottom, search->range.bottom);
}

const pc_caster *pc_next_caster(pc_caster_search *search) {
    const pc_posed_shadows *grid = search->shadows;
    for (;; enter_cell(search)) {
        while (search->next < search->end) {
            const pc_caster *caster = &grid->casters.items[grid->members.items[search->next++]];
            if (bounds_touch(&caster->bounds, &search->bounds) && is_first_meeting(search, caster)) return caster;
        }
        if (search->column < search->range.right)
            search->column++;
        else if (search->row < search->range.top)
            search->row++, search->column = search->range.left;
        else
            return NULL;
    }
}

// ---- The scene

static bool pose_all(pc_engine *engine, pc_side_record *scene, float blend, pc_posed_shadows *posed, pc_error *err) {
    posed->casters.count = 0;
    for (size_t i = 0; i < scene->blocking.count; i++)
        if (!add_casters(engine, scene->blocking.items[i], blend, posed, err)) return false;
    return !posed->casters.count || fill_grid(&engine->context.allocator, posed, err);
}

bool pc_shadows_pose(pc_engine *engine, pc_side_record *scene, float blend, const pc_posed_shadows **out,
                     pc_error *err) {
    *out = NULL;
    if (!scene->blocking.count) return true;
    if (!scene->shadows) scene->shadows = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof(pc_shadows), err);
    pc_shadows *kept = scene->shadows;
    if (!kept) return false;
    if (!kept->is_posed || kept->changes != scene->changes || kept->blend != blend
        || (blend != 1 && kept->steps != scene->steps)) {
        kept->changes = scene->changes, kept->steps = scene->steps, kept->blend = blend;
        kept->is_posed = pose_all(engine, scene, blend, &kept->posed, err);
    }
    if (kept->is_posed && kept->posed.casters.count) *out = &kept->posed;
    return kept->is_posed;
}

bool pc_shadows_capture(pc_engine *engine, pc_side_record *scene, float blend, pc_side_moment *moment, pc_error *err) {
    return !moment->shine_count || pc_shadows_pose(engine, scene, blend, &moment->shadows, err);
}
