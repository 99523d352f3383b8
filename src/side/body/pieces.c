// Cuts a figure into what the solver takes: circles, edges, and convex polygons of a few corners.
#include "side/body/bodies.h"
#include "side/tile_map.h"

#include <string.h>

// Box2D wraps polygons in a skin, and two come to rest 15 mm apart. Each is drawn in by half of that, so that they
// are seen to touch.
static const float INSET = 0.0075f;
static const float SKIN = 0.01f;
static const float SHORTEST_EDGE = 0.0005f;

typedef struct cutter {
    pc_bodies *bodies;
    const pc_body_link *link;
} cutter;

static void add(const cutter *self, const pc_piece *piece) {
    const pc_body_link *link = self->link;
    self->bodies->solver->add_piece(link->whole->solid, piece, pc_link_desc(link), &link->owner);
}

// ---- Polygons

static float bend(pc_vec2 a, pc_vec2 b, pc_vec2 c) {
    return pc_vec2_cross(pc_vec2_subtract(b, a), pc_vec2_subtract(c, b));
}

static bool is_proper_corner(pc_vec2 a, pc_vec2 b, pc_vec2 c) {
    const float straight = 1e-4f; // The sine of a bend that is only rounding.
    float before = pc_vec2_length(pc_vec2_subtract(b, a)), after = pc_vec2_length(pc_vec2_subtract(c, b));
    return before >= SHORTEST_EDGE && bend(a, b, c) > straight * before * after;
}

// Takes corners that run either way. It drops those that a hull cannot have, and so the whole of a sliver.
static void add_polygon(const cutter *self, const pc_vec2 *points, const uint32_t *indices, uint32_t count) {
    float area = 0;
    for (uint32_t i = 2; i < count; i++) area += bend(points[indices[0]], points[indices[i - 1]], points[indices[i]]);
    pc_piece piece = {.kind = PC_PIECE_POLYGON};
    pc_vec2 *p = piece.points;
    for (uint32_t i = 0; i < count; i++) p[i] = points[indices[area > 0 ? i : count - 1 - i]];
    for (uint32_t i = 0; count >= 3 && i < count;) {
        if (is_proper_corner(p[(i + count - 1) % count], p[i], p[(i + 1) % count])) {
            i++;
            continue;
        }
        memmove(&p[i], &p[i + 1], (--count - i) * sizeof *p);
        i = 0;
    }
    piece.count = count;
    if (count >= 3) add(self, &piece);
}

// Slices that all start at the first corner.
static void cut_convex(const cutter *self, const pc_vec2 *points, uint32_t count) {
    for (uint32_t from = 1; from + 1 < count; from += PC_PIECE_CORNERS - 2) {
        uint32_t indices[PC_PIECE_CORNERS] = {0}, taken = 1 + pc_min_u32(PC_PIECE_CORNERS - 1, count - from);
        for (uint32_t i = 1; i < taken; i++) indices[i] = from + i - 1;
        add_polygon(self, points, indices, taken);
    }
}

// Grows a piece by a triangle that shares an edge with it, if it stays convex.
static bool absorb(const pc_vec2 *points, uint32_t *piece, uint32_t *count, const uint32_t triangle[3]) {
    uint32_t n = *count;
    for (uint32_t i = 0; i < n && n < PC_PIECE_CORNERS; i++) {
        uint32_t from = piece[i], to = piece[(i + 1) % n];
        for (int k = 0; k < 3; k++) {
            if (triangle[k] != to || triangle[(k + 1) % 3] != from) continue;
            pc_vec2 a = points[from], tip = points[triangle[(k + 2) % 3]], b = points[to];
            if (bend(points[piece[(i + n - 1) % n]], a, tip) < 0 || bend(a, tip, b) < 0
                || bend(tip, b, points[piece[(i + 2) % n]]) < 0)
                return false;
            memmove(&piece[i + 2], &piece[i + 1], (n - i - 1) * sizeof *piece);
            piece[i + 1] = triangle[(k + 2) % 3];
            ++*count;
            return true;
        }
    }
    return false;
}

static void cut_concave(const cutter *self, const pc_outline *outline, const pc_vec2 *placed) {
    uint32_t piece[PC_PIECE_CORNERS], count = 0;
    for (const uint32_t *t = outline->triangles; t < outline->triangles + 3 * (size_t)(outline->count - 2); t += 3) {
        if (absorb(outline->points, piece, &count, t)) continue;
        add_polygon(self, placed, piece, count);
        memcpy(piece, t, 3 * sizeof *t);
        count = 3;
    }
    add_polygon(self, placed, piece, count);
}

static bool is_convex(const pc_outline *outline) {
    const pc_vec2 *p = outline->points;
    for (uint32_t i = 0, n = outline->count; i < n; i++)
        if (bend(p[i], p[(i + 1) % n], p[(i + 2) % n]) < 0) return false;
    return true;
}

// Takes an outline to the body's frame, and draws it in by `inset`, or by less if it is thin.
static void place(const pc_affine *transform, const pc_outline *outline, float inset, pc_vec2 *out) {
    uint32_t count = outline->count;
    float area = 0, perimeter = 0;
    for (uint32_t i = 0; i < count; i++) out[i] = pc_affine_point(transform, outline->points[i]);
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        area += bend(out[0], out[before], out[i]) / 2;
        perimeter += pc_vec2_length(pc_vec2_subtract(out[i], out[before]));
    }
    inset = pc_clamp(area / perimeter / 2, -inset, inset); // Its sign finds the inside of a mirrored outline too.
    pc_vec2 first = out[0], before = pc_vec2_unit(pc_vec2_subtract(first, out[count - 1]));
    for (uint32_t i = 0; i < count; i++) {
        pc_vec2 after = pc_vec2_unit(pc_vec2_subtract(i + 1 < count ? out[i + 1] : first, out[i]));
        float mitre = inset / pc_max(1 + pc_vec2_dot(before, after), 0.25f); // The floor keeps a spike's tip near.
        out[i] = pc_vec2_add(out[i], pc_vec2_scale(pc_vec2_left(pc_vec2_add(before, after)), mitre));
        before = after;
    }
}

static void cut_outline(const cutter *self, const pc_outline *outline, float inset) {
    pc_vec2 *placed = self->bodies->corners.items;
    if (outline->count < 3) return;
    place(&self->link->in_body, outline, inset, placed);
    if (!outline->triangles || (outline->count <= PC_PIECE_CORNERS && is_convex(outline)))
        cut_convex(self, placed, outline->count);
    else
        cut_concave(self, outline, placed);
}

// ---- Circles and capsules

static void cut_round(const cutter *self) {
    const pc_affine *transform = &self->link->in_body;
    pc_box box = self->link->figure.bounds;
    pc_vec2 size = pc_box_size(box), corners[4];
    float radius = pc_min(size.x, size.y) / 2;
    pc_piece circle = {.kind = PC_PIECE_CIRCLE, .radius = radius * pc_vec2_length(transform->x)};
    circle.points[0] = pc_affine_point(transform, pc_vec2_add(box.min, (pc_vec2){radius, radius}));
    add(self, &circle);
    if (self->link->figure.kind == PC_FIGURE_CIRCLE) return;
    circle.points[0] = pc_affine_point(transform, pc_vec2_subtract(box.max, (pc_vec2){radius, radius}));
    add(self, &circle);

    // The waist, skin and all, stays within the ends, so that its corners catch on nothing.
    pc_vec2 end = size.x > size.y ? (pc_vec2){radius, 0} : (pc_vec2){0, radius};
    pc_box_outline((pc_box){pc_vec2_add(box.min, end), pc_vec2_subtract(box.max, end)}, corners);
    cut_outline(self, &(pc_outline){.points = corners, .count = 4}, SKIN);
}

// ---- Tile maps. Each straight stretch of their border is one edge that knows its neighbours, so there are no seams.

// The corner of a cell's exposed side that lies towards `along`, and a point on the edge that meets it there.
static void find_end(const pc_body_link *link, pc_map_cell at, pc_map_cell along, pc_map_cell out, pc_vec2 *corner,
                     pc_vec2 *beyond) {
    const pc_element_desc *desc = &link->element->desc;
    const pc_affine *m = &link->in_body;
    pc_vec2 size = desc->size, min = link->figure.bounds.min;
    float convex = pc_map_cell_is_filled(&desc->tiles, pc_map_cell_add(at, along)) ? -1 : 1;
    pc_vec2 inset = {pc_min(INSET / pc_vec2_length(m->x), size.x / 4),
                     pc_min(INSET / pc_vec2_length(m->y), size.y / 4)};
    pc_vec2 point = {
        min.x + size.x * (float)(2 * at.x + 1 + along.x + out.x) / 2 - inset.x * (out.x + convex * along.x),
        min.y + size.y * (float)(2 * at.y + 1 + along.y + out.y) / 2 - inset.y * (out.y + convex * along.y)};
    *corner = pc_affine_point(m, point);
    *beyond = pc_affine_point(m, (pc_vec2){point.x - convex * out.x * size.x, point.y - convex * out.y * size.y});
}

static void cut_border(const cutter *self) {
    static const pc_map_cell outwards[] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    const pc_tiles *tiles = &self->link->element->desc.tiles;
    int handedness = pc_affine_mirrors(&self->link->in_body) ? -1 : 1;
    for (uint32_t i = 0; i < tiles->count; i++) {
        for (const pc_map_cell *out = outwards; out < outwards + PC_COUNT_OF(outwards); out++) {
            pc_map_cell first = {i % tiles->columns, i / tiles->columns}, last = first;
            pc_map_cell along = {-out->y * handedness, out->x * handedness};
            if (!pc_map_cell_is_exposed(tiles, first, *out)
                || pc_map_cell_is_exposed(tiles, pc_map_cell_subtract(first, along), *out))
                continue;
            while (pc_map_cell_is_exposed(tiles, pc_map_cell_add(last, along), *out))
                last = pc_map_cell_add(last, along);
            pc_piece edge = {.kind = PC_PIECE_EDGE};
            find_end(self->link, first, (pc_map_cell){-along.x, -along.y}, *out, &edge.points[1], &edge.points[0]);
            find_end(self->link, last, along, *out, &edge.points[2], &edge.points[3]);
            if (pc_vec2_length(pc_vec2_subtract(edge.points[2], edge.points[1])) >= SHORTEST_EDGE) add(self, &edge);
        }
    }
}

void pc_pieces_add(pc_bodies *bodies, const pc_body_link *link) {
    cutter self = {bodies, link};
    const pc_body *desc = pc_link_desc(link);
    pc_figure_kind kind = link->figure.kind;
    // Edges have no inside, and do not meet each other.
    bool may_be_hollow = !desc->sensor && !desc->one_way && pc_link_desc(link->whole)->kind != PC_BODY_DYNAMIC;
    if (kind == PC_FIGURE_TILES && may_be_hollow) {
        cut_border(&self);
    } else if ((kind == PC_FIGURE_CIRCLE || kind == PC_FIGURE_CAPSULE) && pc_affine_keeps_circles(&link->in_body)) {
        cut_round(&self);
    } else {
        for (size_t i = 0; i < pc_figure_count(&link->figure); i++) {
            pc_vec2 room[4];
            pc_outline outline = pc_figure_outline(link, i, room);
            cut_outline(&self, &outline, INSET);
        }
    }
}
