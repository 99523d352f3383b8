// Ear clipping: a convex corner whose triangle holds no other corner can be cut off, and a simple polygon has one.
#include "geometry/polygon.h"

// Each cut looks at every corner that is left, so time grows at least with the square of their number.
enum { MAX_CONCAVE_CORNERS = 20000, TRIES_PER_CORNER = 16, FREE_TRIES = 4096 };

typedef struct pc_polygon_corner {
    double x, y;
    uint32_t previous, next;
} corner;

pc_vec3 pc_polygon_normal(const pc_vec3 *points, uint32_t count) {
    pc_vec3 area = {0, 0, 0};
    for (uint32_t i = 2; i < count; i++)
        area = pc_vec3_add(
            area, pc_vec3_cross(pc_vec3_subtract(points[i - 1], points[0]), pc_vec3_subtract(points[i], points[0])));
    return pc_vec3_normalize_or(area, (pc_vec3){0, 0, 0});
}

// Drops the axis that the polygon faces most, and mirrors the rest if need be so that it runs counter-clockwise.
static void flatten(const pc_vec3 *points, uint32_t count, corner *corners) {
    pc_vec3 n = pc_polygon_normal(points, count);
    float normal[3] = {n.x, n.y, n.z};
    int axis = fabsf(n.x) > fabsf(n.y) ? 0 : 1;
    if (fabsf(n.z) > fabsf(normal[axis])) axis = 2;
    for (uint32_t i = 0; i < count; i++) {
        float p[3] = {points[i].x, points[i].y, points[i].z}, y = p[(axis + 2) % 3];
        corners[i] =
            (corner){p[(axis + 1) % 3], normal[axis] < 0 ? -y : y, (i ? i : count) - 1, i + 1 < count ? i + 1 : 0};
    }
}

// Above 0 for a turn to the left.
static double turn(const corner *a, const corner *b, const corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const corner *corners, uint32_t i) {
    return turn(&corners[corners[i].previous], &corners[i], &corners[corners[i].next]);
}

static bool coincide(const corner *a, const corner *b) { return a->x == b->x && a->y == b->y; }

// A repeated point, or one where the outline doubles back on itself. Its triangle is empty.
static bool is_spike(const corner *corners, uint32_t i) {
    const corner *b = &corners[i], *a = &corners[b->previous], *c = &corners[b->next];
    return turn(a, b, c) == 0 && (b->x - a->x) * (c->x - b->x) + (b->y - a->y) * (c->y - b->y) <= 0;
}

// Where to look after a cut between these two. A spike must go at once, or its inner side would pass for an ear.
// Otherwise one corner is skipped, which keeps the triangles from fanning into slivers.
static uint32_t next_candidate(const corner *corners, uint32_t previous, uint32_t next) {
    return is_spike(corners, previous) ? previous : is_spike(corners, next) ? next : corners[next].next;
}

// Corners that coincide with the ear's own do not count: an outline that reaches a hole by a slit passes them twice.
static bool is_ear(const corner *corners, uint32_t i) {
    const corner *b = &corners[i], *a = &corners[b->previous], *c = &corners[b->next];
    if (is_spike(corners, i)) return true;
    if (turn(a, b, c) <= 0) return false;
    for (const corner *p = &corners[c->next]; p != a; p = &corners[p->next])
        if (turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !coincide(p, a) && !coincide(p, b)
            && !coincide(p, c))
            return false;
    return true;
}

bool pc_polygon_triangulate(const pc_allocator *allocator, pc_polygon_scratch *scratch, const pc_vec3 *points,
                            uint32_t count, uint32_t *indices, pc_error *err) {
    if (!pc_array_reserve(allocator, scratch, count, err)) return false;
    corner *corners = scratch->items;
    flatten(points, count, corners);
    bool convex = true;
    for (uint32_t i = 0; convex && i < count; i++) convex = turn_at(corners, i) >= 0 && !is_spike(corners, i);
    if (!convex && count > MAX_CONCAVE_CORNERS)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "a concave polygon has %u corners; the limit is %d", count,
                       MAX_CONCAVE_CORNERS);
    uint64_t tries_left = (uint64_t)count * TRIES_PER_CORNER + FREE_TRIES;
    for (uint32_t left = count, i = 1; left >= 3; left--) {
        // An outline that crosses itself may have no ear. After a whole round, any corner goes.
        for (uint32_t tried = 0; !convex && tried < left && tries_left > 0 && !is_ear(corners, i);
             tried++, tries_left--)
            i = corners[i].next;
        uint32_t previous = corners[i].previous, next = corners[i].next;
        *indices++ = previous, *indices++ = i, *indices++ = next;
        corners[previous].next = next;
        corners[next].previous = previous;
        i = convex ? next : next_candidate(corners, previous, next);
    }
    return true;
}
