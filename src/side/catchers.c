#include "side/scene.h"

static const float COLUMN_WIDTH = 0.5f;
static const float TIE = 1e-4f;         // Stops that are this many metres apart are in the same place.
static const float TOUCHING = 0.01f;    // So are elements.
static const float CUSTOM_HEIGHT = 100; // How far above a drop a game's catcher is asked about shelter.
static const pc_vec3 UP = {0, 1, 0};

// ---- Columns

typedef struct column_span {
    uint32_t first, count; // Each is taken modulo the number of columns.
} column_span;

// Counted from far to the left, so that truncation rounds down.
static inline uint32_t column_of(float x) {
    const float farthest = 1e8f;
    return (uint32_t)(((double)pc_clamp(x, -farthest, farthest) + farthest) / COLUMN_WIDTH);
}

static inline column_span columns_under(const pc_bounds *bounds) {
    uint32_t first = column_of(bounds->min.x);
    return (column_span){first % PC_CATCH_COLUMNS, pc_min_u32(column_of(bounds->max.x) - first + 1, PC_CATCH_COLUMNS)};
}

// A counting sort, which keeps the shapes of each column in the order of their elements.
static bool sort_into_columns(const pc_allocator *allocator, pc_catch_grid *grid, pc_error *err) {
    grid->top = grid->front = -INFINITY;
    for (int i = 0; i < PC_CATCH_COLUMNS; i++) grid->columns[i] = (pc_catch_column){0, 0, -INFINITY, -INFINITY};
    size_t total = 0;
    for (size_t i = 0; i < grid->shapes.count; i++) {
        const pc_bounds *bounds = &grid->shapes.items[i].bounds;
        column_span span = columns_under(bounds);
        for (uint32_t j = 0; j < span.count; j++) {
            pc_catch_column *column = &grid->columns[(span.first + j) % PC_CATCH_COLUMNS];
            column->count++;
            column->top = pc_max(column->top, bounds->max.y);
            column->front = pc_max(column->front, bounds->max.z);
        }
        grid->top = pc_max(grid->top, bounds->max.y);
        grid->front = pc_max(grid->front, bounds->max.z);
        total += span.count;
    }
    // Each shape may straddle one more column when it moves, and that should not allocate.
    if (total > grid->members.capacity && !pc_array_reserve(allocator, &grid->members, total + grid->shapes.count, err))
        return false;
    for (uint32_t i = 0, first = 0; i < PC_CATCH_COLUMNS; i++) {
        grid->columns[i].first = first;
        first += grid->columns[i].count;
        grid->columns[i].count = 0;
    }
    for (uint32_t i = 0; i < grid->shapes.count; i++) {
        column_span span = columns_under(&grid->shapes.items[i].bounds);
        for (uint32_t j = 0; j < span.count; j++) {
            pc_catch_column *column = &grid->columns[(span.first + j) % PC_CATCH_COLUMNS];
            grid->members.items[column->first + column->count++] = i;
        }
    }
    return true;
}

static bool gather(const pc_allocator *allocator, pc_catchers *catchers, const pc_element_record *element,
                   pc_error *err) {
    const pc_element_desc *desc = &element->desc;
    if (desc->catcher.enabled && desc->catcher.stops) return pc_array_push(allocator, &catchers->custom, element, err);
    pc_catch_shape shape = {.bounds = pc_element_bounds(element), .element = element};
    if (element->placement.pinned || !element->outline.count
        || !pc_affine_invert(&element->placement.transform, &shape.to_local)
        || !pc_vec3_is_finite(pc_vec3_subtract(shape.bounds.max, shape.bounds.min)))
        return true;
    if (element->placement.flat) return pc_array_push(allocator, &catchers->flat.shapes, shape, err);
    if (desc->basin.enabled) shape.bounds.max.y += pc_basin_highest_wave(element);
    bool takes_all = desc->water.enabled || (desc->basin.enabled && !catchers->has_ground);
    shape.bounds.min.z += takes_all ? -INFINITY : desc->catcher.back * catchers->extent;
    shape.bounds.max.z += takes_all ? INFINITY : desc->catcher.front * catchers->extent;
    return pc_array_push(allocator, &catchers->upright.shapes, shape, err);
}

bool pc_catchers_gather(const pc_allocator *allocator, pc_side_record *scene, pc_error *err) {
    pc_catchers *catchers = &scene->catchers;
    catchers->has_ground = scene->desc.ground.present;
    catchers->extent = scene->desc.ground.extent;
    catchers->upright.shapes.count = catchers->flat.shapes.count = catchers->custom.count = 0;
    for (size_t i = 0; i < scene->catching.count; i++)
        if (!gather(allocator, catchers, scene->catching.items[i], err)) return false;
    return sort_into_columns(allocator, &catchers->upright, err) && sort_into_columns(allocator, &catchers->flat, err);
}

void pc_catchers_release(const pc_allocator *allocator, pc_catchers *catchers) {
    void *blocks[] = {catchers->upright.shapes.items, catchers->upright.members.items, catchers->flat.shapes.items,
                      catchers->flat.members.items, catchers->custom.items};
    for (size_t i = 0; i < PC_COUNT_OF(blocks); i++) pc_release(allocator, blocks[i]);
}

// ---- One shape

static bool overlap(const pc_bounds *a, const pc_bounds *b, float gap) {
    return a->min.y <= b->max.y + gap && a->max.y >= b->min.y - gap && a->min.z <= b->max.z + gap
           && a->max.z >= b->min.z - gap && a->min.x <= b->max.x + gap && a->max.x >= b->min.x - gap;
}

static bool is_dry_water(const pc_element_record *element) {
    return element->desc.water.enabled && element->wetness == 0;
}

// Into the space of its outline, which a puddle fills only when it is full.
static pc_vec2 to_outline(const pc_catch_shape *shape, pc_vec2 point) {
    point = pc_affine_point(&shape->to_local, point);
    if (!pc_element_is_puddle(&shape->element->desc)) return point;
    pc_affine shrinking = pc_puddle_shrinking(shape->element);
    return pc_vec2_scale(pc_vec2_subtract(point, shrinking.origin), 1 / shrinking.x.x);
}

// A tie goes to the higher rank: bare ground, then what is solid, then water from the shallowest to the deepest.
static float rank_of(const pc_element_record *element) {
    return !element ? -2 : element->desc.water.enabled ? element->desc.water.depth : -1;
}

// The waves are taken to be level over the little way that a drop drifts while it passes them.
static bool cross_basin(const pc_catch_shape *shape, pc_vec3 start, pc_vec3 end, pc_catch *out) {
    float level = shape->bounds.max.y - pc_basin_highest_wave(shape->element), fall = start.y - end.y;
    float surface = pc_basin_height(shape->element, pc_mix(start.x, end.x, pc_clamp((start.y - level) / fall, 0, 1)));
    float share = pc_max((start.y - surface) / fall, 0), x = pc_mix(start.x, end.x, share);
    *out = (pc_catch){share, start.y < surface - fall ? (pc_vec3){0} : UP, shape->element};
    return share <= 1 && x >= shape->bounds.min.x && x <= shape->bounds.max.x;
}

static bool cross_shape(const pc_catch_shape *shape, pc_vec3 start, pc_vec3 end, pc_catch *out) {
    const pc_element_record *element = shape->element;
    if (element->desc.basin.enabled) return cross_basin(shape, start, end, out);
    if (is_dry_water(element)) return false;
    pc_vec2 from = to_outline(shape, (pc_vec2){start.x, start.y}), edge;
    *out = (pc_catch){.element = element};
    if (start.y <= shape->bounds.max.y && pc_outline_contains(&element->outline, from)) return true;
    if (!pc_outline_entry(&element->outline, from, to_outline(shape, (pc_vec2){end.x, end.y}), &out->share, &edge))
        return false;
    edge = pc_affine_direction(&element->placement.transform, edge);
    out->normal = pc_vec3_normalize_or((pc_vec3){edge.y, -edge.x, 0}, UP);
    if (pc_vec3_dot(out->normal, pc_vec3_subtract(end, start)) > 0) out->normal = pc_vec3_scale(out->normal, -1);
    return true;
}

// The highest in rank of those in a grid that cover a place.
static const pc_element_record *cover_at(const pc_catchers *catchers, const pc_catch_grid *grid, pc_vec3 place) {
    const pc_catch_column *column = &grid->columns[column_of(place.x) % PC_CATCH_COLUMNS];
    const pc_element_record *best = NULL;
    for (uint32_t i = 0; i < column->count; i++) {
        const pc_catch_shape *shape = &grid->shapes.items[grid->members.items[column->first + i]];
        const pc_element_record *element = shape->element;
        if (!overlap(&shape->bounds, &(pc_bounds){place, place}, 0) || rank_of(element) <= rank_of(best)
            || is_dry_water(element))
            continue;
        float y = element->placement.flat ? element->placement.depth * catchers->extent - place.z : place.y;
        if (pc_outline_contains(&element->outline, to_outline(shape, (pc_vec2){place.x, y}))) best = element;
    }
    return best;
}

const pc_element_record *pc_catchers_water_at(const pc_catchers *catchers, pc_vec3 place) {
    const pc_element_record *cover =
        cover_at(catchers, catchers->has_ground ? &catchers->flat : &catchers->upright, place);
    return cover && cover->desc.water.enabled ? cover : NULL;
}

// ---- A drop's way

typedef struct search {
    const pc_drop *drop;
    pc_vec3 end;
    pc_catch first;                  // So far.
    const pc_element_record *wetted; // May be NULL.
    pc_bounds wetted_bounds;
} search;

static void offer(search *s, pc_catch found) {
    float lead = (s->first.share - found.share) * (s->drop->position.y - s->end.y);
    if (lead > TIE || (lead >= -TIE && rank_of(found.element) > rank_of(s->first.element))) s->first = found;
}

// An upright element is wetted from the front. So what touches it and does not stand out from it, such as its sills,
// its roof or the wall around it, gives it no cover.
static bool can_shelter(const search *s, const pc_catch_shape *shape) {
    if (shape->element == s->wetted || shape->element->desc.water.enabled) return false;
    return s->wetted->placement.flat || shape->bounds.max.z > s->wetted_bounds.max.z + TOUCHING
           || !overlap(&shape->bounds, &s->wetted_bounds, TOUCHING);
}

static void search_upright(const pc_catch_grid *grid, search *s) {
    pc_vec3 start = s->drop->position;
    if (s->end.y > grid->top || start.z > grid->front) return;
    pc_bounds way = pc_bounds_with((pc_bounds){start, start}, s->end);
    column_span span = columns_under(&way);
    for (uint32_t i = 0; i < span.count; i++) {
        const pc_catch_column *column = &grid->columns[(span.first + i) % PC_CATCH_COLUMNS];
        if (way.min.z > column->front || way.min.y > column->top) continue;
        for (uint32_t j = 0; j < column->count; j++) {
            const pc_catch_shape *shape = &grid->shapes.items[grid->members.items[column->first + j]];
            if (!overlap(&shape->bounds, &way, 0)) continue;
            bool was_tried = i > 0 && columns_under(&shape->bounds).first != (span.first + i) % PC_CATCH_COLUMNS;
            if (was_tried && span.count < PC_CATCH_COLUMNS) continue;
            pc_catch found;
            if ((!s->wetted || can_shelter(s, shape)) && cross_shape(shape, start, s->end, &found)) offer(s, found);
        }
    }
}

static void search_custom(const pc_catchers *catchers, search *s) {
    for (size_t i = 0; i < catchers->custom.count; i++) {
        const pc_element_record *element = catchers->custom.items[i];
        float share = 0;
        if (element != s->wetted && element->desc.catcher.stops(element->desc.catcher.user, s->drop, s->end, &share))
            offer(s, (pc_catch){pc_clamp(share, 0, 1), UP, element});
    }
}

bool pc_catchers_stop(const pc_catchers *catchers, const pc_drop *drop, pc_vec3 end, pc_catch *out) {
    search s = {.drop = drop, .end = end, .first.share = INFINITY};
    if (catchers->has_ground && end.y <= 0) {
        pc_vec3 start = drop->position;
        float share = pc_clamp(start.y / (start.y - end.y), 0, 1);
        pc_vec3 place = {pc_mix(start.x, end.x, share), 0, pc_mix(start.z, end.z, share)};
        s.first = (pc_catch){share, UP, cover_at(catchers, &catchers->flat, place)};
    }
    search_upright(&catchers->upright, &s);
    search_custom(catchers, &s);
    *out = s.first;
    return s.first.share <= 1;
}

bool pc_catchers_shelter(const pc_catchers *catchers, const pc_drop *drop, const pc_element_record *wetted) {
    float height =
        pc_max(catchers->upright.top + TOUCHING - drop->position.y, catchers->custom.count ? CUSTOM_HEIGHT : 0);
    if (height <= 0) return false;
    pc_drop earlier = *drop;
    earlier.position = pc_vec3_add(drop->position, pc_vec3_scale(drop->velocity, height / drop->velocity.y));
    search s = {.drop = &earlier, .end = drop->position, .first.share = INFINITY, .wetted = wetted};
    if (wetted) s.wetted_bounds = pc_element_bounds(wetted);
    search_upright(&catchers->upright, &s);
    search_custom(catchers, &s);
    return s.first.share < 1;
}
