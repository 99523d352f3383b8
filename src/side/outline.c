#include "side/outline.h"

#include "side/tile_map.h"

#include <string.h>

enum { FEWEST_SEGMENTS = 24, MAX_SEGMENTS = 256 };
static const float ELLIPSE_ERROR = 0.002f; // Metres between a chord and its arc: a sixth of a pixel, usually.
static const float MITRE_LIMIT = 4;        // In half widths, as in SVG.

static bool same_point(pc_vec2 a, pc_vec2 b) { return a.x == b.x && a.y == b.y; }

bool pc_outline_is_same(const pc_element_desc *a, const pc_element_desc *b) {
    return a->kind == b->kind && same_point(a->size, b->size) && same_point(a->anchor, b->anchor)
           && a->thickness == b->thickness && a->tiles.count == b->tiles.count && a->tiles.columns == b->tiles.columns
           && (a->kind != PC_ELEMENT_ELLIPSE || (same_point(a->scale, b->scale) && a->pinned == b->pinned));
}

// ---- Building. Each shape is traced into a store that has room for it.

static void add_point(pc_outline_store *store, pc_vec2 point) { store->points.items[store->points.count++] = point; }

static void add_triangle(pc_outline_store *store, uint32_t a, uint32_t b, uint32_t c) {
    memcpy(&store->triangles.items[store->triangles.count], (uint32_t[]){a, b, c}, 3 * sizeof a);
    store->triangles.count += 3;
}

// Zigzags between the two ends of the list of points. That fills a stroke, and a convex shape without a fan's slivers.
static void fill_as_strip(pc_outline_store *store) {
    for (uint32_t low = 0, high = (uint32_t)store->points.count - 1; low + 1 < high; low++, high--) {
        add_triangle(store, low, low + 1, high);
        add_triangle(store, low + 1, high - 1, high);
    }
}

static void trace_rectangle(pc_outline_store *store, pc_vec2 size, pc_vec2 anchor) {
    static const pc_vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    if (size.x * size.y == 0) return;
    for (size_t i = 0; i < PC_COUNT_OF(corners); i++)
        add_point(store, (pc_vec2){(corners[i].x - anchor.x) * size.x, (corners[i].y - anchor.y) * size.y});
    fill_as_strip(store);
}

// A multiple of four, so that the outline reaches its bounds. A chord of angle a falls r a^2 / 8 short of its arc.
static uint32_t count_segments(const pc_element_desc *desc) {
    float radius = pc_max(fabsf(desc->size.x * desc->scale.x), fabsf(desc->size.y * desc->scale.y)) / 2;
    if (desc->pinned) radius *= pc_side_defaults().camera.height;
    float count = pc_clamp(PC_PI * sqrtf(radius / (2 * ELLIPSE_ERROR)), FEWEST_SEGMENTS, MAX_SEGMENTS);
    return 4 * (uint32_t)ceilf(count / 4);
}

static void trace_ellipse(pc_outline_store *store, const pc_element_desc *desc) {
    if (desc->size.x * desc->size.y == 0) return;
    for (uint32_t i = 0, count = count_segments(desc); i < count; i++) {
        float angle = 2 * PC_PI * (float)i / (float)count;
        add_point(store, (pc_vec2){((1 + pc_cos(angle)) / 2 - desc->anchor.x) * desc->size.x,
                                   ((1 + pc_sin(angle)) / 2 - desc->anchor.y) * desc->size.y});
    }
    fill_as_strip(store);
}

static void add_distinct_points(pc_outline_store *store, const pc_element_desc *desc) {
    for (uint32_t i = 0; i < desc->point_count; i++)
        if (i == 0 || !same_point(desc->points[i], desc->points[i - 1])) add_point(store, desc->points[i]);
}

static pc_vec2 left_of(pc_vec2 from, pc_vec2 to) {
    pc_vec3 left = pc_vec3_normalize_or((pc_vec3){from.y - to.y, to.x - from.x, 0}, (pc_vec3){0, 1, 0});
    return (pc_vec2){left.x, left.y};
}

// The offsets of a stroke's left side at a joint, for a half width of 1. Returns how many: one where the edges meet
// in a mitre, or one for each segment where that would be too long and the joint is bevelled.
static size_t join(pc_vec2 before, pc_vec2 after, pc_vec2 offsets[2]) {
    pc_vec2 sum = pc_vec2_add(before, after);
    float squared = pc_vec2_dot(sum, sum);
    bool bevelled = squared * MITRE_LIMIT * MITRE_LIMIT < 4;
    offsets[0] = bevelled ? before : pc_vec2_scale(sum, 2 / squared);
    offsets[1] = after;
    return bevelled ? 2 : 1;
}

// Out along its right side, and back along its left. The left is gathered from the far end of the store's room.
static void trace_line(pc_outline_store *store, const pc_element_desc *desc) {
    const pc_vec2 *path = desc->points, *end = path + desc->point_count;
    pc_vec2 *room_end = store->points.items + store->points.capacity, *left = room_end, before = {0, 0};
    for (const pc_vec2 *joint = path, *next = path; joint < end && desc->thickness > 0; joint = next) {
        while (next < end && same_point(*next, *joint)) next++;
        if (joint == path && next == end) return;
        pc_vec2 after = next < end ? left_of(*joint, *next) : before, offsets[2];
        for (size_t i = 0, count = join(joint == path ? after : before, after, offsets); i < count; i++) {
            pc_vec2 offset = pc_vec2_scale(offsets[i], desc->thickness / 2);
            add_point(store, pc_vec2_subtract(*joint, offset));
            *--left = pc_vec2_add(*joint, offset);
        }
        before = after;
    }
    if (left == room_end) return;
    while (left < room_end) add_point(store, *left++);
    fill_as_strip(store);
}

static void turn_counter_clockwise(pc_vec2 *points, size_t count) {
    float area = 0;
    for (size_t i = 2; i < count; i++)
        area += pc_vec2_cross(pc_vec2_subtract(points[i - 1], points[0]), pc_vec2_subtract(points[i], points[0]));
    for (size_t i = 0; area < 0 && i < count / 2; i++) {
        pc_vec2 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
}

// An outline that crosses itself cannot be cut into triangles that all turn the same way.
static bool check_simple(const pc_outline_store *store, pc_error *err) {
    const double rounding = 1e-4;
    const pc_vec2 *p = store->points.items;
    double forwards = 0, backwards = 0;
    for (const uint32_t *t = store->triangles.items; t < store->triangles.items + store->triangles.count; t += 3) {
        float area = pc_vec2_cross(pc_vec2_subtract(p[t[1]], p[t[0]]), pc_vec2_subtract(p[t[2]], p[t[0]]));
        *(area > 0 ? &forwards : &backwards) += fabsf(area);
    }
    return backwards <= forwards * rounding
           || pc_fail(err, PC_ERROR_ARGUMENT, "element points cross their own outline, which a polygon's may not");
}

static bool trace_polygon(const pc_allocator *allocator, pc_outline_scratch *scratch, const pc_element_desc *desc,
                          pc_error *err) {
    pc_outline_store *store = &scratch->store;
    add_distinct_points(store, desc);
    pc_vec2 *points = store->points.items;
    uint32_t count = (uint32_t)store->points.count;
    if (count > 1 && same_point(points[0], points[count - 1])) count--;
    store->points.count = count < 3 ? 0 : count;
    if (count < 3) return true;
    turn_counter_clockwise(points, count);
    if (!pc_array_reserve(allocator, &scratch->corners, count, err)) return false;
    for (uint32_t i = 0; i < count; i++) scratch->corners.items[i] = (pc_vec3){points[i].x, points[i].y, 0};
    store->triangles.count = 3 * (size_t)(count - 2);
    return pc_polygon_triangulate(allocator, &scratch->polygon, scratch->corners.items, count, store->triangles.items,
                                  err)
           && check_simple(store, err);
}

static bool reserve(const pc_allocator *allocator, pc_outline_store *store, size_t points, pc_error *err) {
    return pc_array_reserve(allocator, &store->points, points, err)
           && pc_array_reserve(allocator, &store->triangles, 3 * points, err);
}

static bool trace(const pc_allocator *allocator, pc_outline_scratch *scratch, const pc_element_desc *desc,
                  pc_error *err) {
    pc_outline_store *store = &scratch->store;
    if (!reserve(allocator, store, MAX_SEGMENTS + 4 * (size_t)desc->point_count, err)) return false;
    store->points.count = store->triangles.count = 0;
    switch (desc->kind) {
    case PC_ELEMENT_RECTANGLE:
    case PC_ELEMENT_SPRITE: trace_rectangle(store, desc->size, desc->anchor); break;
    case PC_ELEMENT_TILES: trace_rectangle(store, pc_tiles_size(&desc->tiles, desc->size), desc->anchor); break;
    case PC_ELEMENT_ELLIPSE: trace_ellipse(store, desc); break;
    case PC_ELEMENT_LINE: trace_line(store, desc); break;
    case PC_ELEMENT_POLYGON: return trace_polygon(allocator, scratch, desc, err);
    case PC_ELEMENT_GROUP:
    case PC_ELEMENT_TEXT: break;
    }
    return true;
}

bool pc_outline_build(const pc_allocator *allocator, pc_outline_scratch *scratch, const pc_element_desc *desc,
                      pc_outline_store *store, pc_outline *outline, pc_error *err) {
    const pc_outline_store *traced = &scratch->store;
    bool ok = trace(allocator, scratch, desc, err) && reserve(allocator, store, traced->points.count, err);
    outline->points = store->points.items; // Either may have moved, even on failure.
    outline->triangles = store->triangles.items;
    if (!ok) return false;
    outline->count = (uint32_t)traced->points.count;
    pc_box box = outline->count ? pc_box_empty() : (pc_box){{0, 0}, {0, 0}};
    for (size_t i = 0; i < traced->triangles.count; i++) store->triangles.items[i] = traced->triangles.items[i];
    for (uint32_t i = 0; i < outline->count; i++) {
        store->points.items[i] = traced->points.items[i];
        box = pc_box_with(box, store->points.items[i]);
    }
    outline->min = box.min;
    outline->max = box.max;
    return true;
}

void pc_outline_store_release(const pc_allocator *allocator, pc_outline_store *store) {
    pc_release(allocator, store->points.items);
    pc_release(allocator, store->triangles.items);
}

void pc_outline_scratch_release(const pc_allocator *allocator, pc_outline_scratch *scratch) {
    pc_outline_store_release(allocator, &scratch->store);
    pc_release(allocator, scratch->corners.items);
    pc_release(allocator, scratch->polygon.items);
}

// ---- Points and paths against an outline

// By the winding number, so that a stroke is solid where it crosses itself.
bool pc_outline_contains(const pc_outline *outline, pc_vec2 point) {
    int winding = 0;
    for (uint32_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        pc_vec2 a = outline->points[before], b = outline->points[i];
        if ((a.y <= point.y) == (b.y <= point.y)) continue;
        bool rises = a.y < b.y;
        bool is_left = pc_vec2_cross(pc_vec2_subtract(b, a), pc_vec2_subtract(point, a)) > 0;
        if (rises == is_left) winding += rises ? 1 : -1;
    }
    return winding != 0;
}

bool pc_outline_entry(const pc_outline *outline, pc_vec2 from, pc_vec2 to, float *share, pc_vec2 *edge) {
    if (!outline->count) return false;
    pc_vec2 way = pc_vec2_subtract(to, from), a = pc_vec2_subtract(outline->points[outline->count - 1], from);
    float first = INFINITY, side_of_a = pc_vec2_cross(way, a);
    for (uint32_t i = 0; i < outline->count; i++) {
        // Each corner is put on one side of the way, once, so nothing slips between two edges.
        pc_vec2 b = pc_vec2_subtract(outline->points[i], from);
        float side_of_b = pc_vec2_cross(way, b);
        if (side_of_a > 0 && side_of_b <= 0) {
            float t = pc_vec2_cross(a, pc_vec2_subtract(b, a)) / (side_of_b - side_of_a);
            if (t >= 0 && t <= 1 && t < first) {
                *share = first = t;
                *edge = pc_vec2_subtract(b, a);
            }
        }
        a = b;
        side_of_a = side_of_b;
    }
    return first <= 1;
}
