#include "side/draw/shape.h"

// A corner of the outline, and of the smaller outline within which the shape covers fully.
typedef struct pc_rim_point {
    pc_vec2 outer_local, inner_local;
    pc_seen_point outer, inner;
} rim_point;

// What placing a shape's vertices needs. Each point of its rim has two: the inner and then the outer.
typedef struct pc_shape_to_place {
    pc_brush brush;
    uint32_t first_point, point_count, first_vertex;
    float cover;   // Of the inner outline.
    float outward; // 1 or -1 for a rim whose two outlines must still be moved a pixel apart, else 0.
} shape_to_place;

enum { SHAPES_PER_JOB = 16 };

typedef struct measures {
    float area, perimeter; // The area is negative for a clockwise outline.
} measures;

static pc_seen_point see(const pc_brush *brush, pc_vec2 local) {
    return pc_stand_see(&brush->stand, pc_affine_point(&brush->transform, local));
}

static pc_card_vertex *paint_vertex(pc_card_vertex *vertex, const pc_brush *brush, pc_vec2 local,
                                    const pc_seen_point *point) {
    pc_place_vertex(vertex, brush->stand.lens, point, brush->z, &brush->style);
    vertex->uv = pc_affine_point(&brush->to_uv, local);
    vertex->gradient = pc_affine_point(&brush->to_gradient, local);
    return vertex;
}

static void measure_edge(measures *m, pc_vec2 origin, pc_vec2 from, pc_vec2 to) {
    m->area += pc_vec2_cross(pc_vec2_subtract(from, origin), pc_vec2_subtract(to, origin)) / 2;
    m->perimeter += pc_vec2_length(pc_vec2_subtract(to, from));
}

// The width of a long thin shape, and the radius of a round one.
static float thickness_of(measures m) { return m.perimeter > 0 ? 2 * fabsf(m.area) / m.perimeter : 0; }

static pc_vec2 right_of(pc_vec2 from, pc_vec2 to) {
    pc_vec2 along = pc_vec2_subtract(to, from);
    float length = pc_vec2_length(along);
    return length > 0 ? (pc_vec2){along.y / length, -along.x / length} : (pc_vec2){0, 0};
}

// The step that moves both edges at a corner one unit to their right. At a spike it falls short instead of shooting
// off.
static pc_vec2 mitre(pc_vec2 before, pc_vec2 corner, pc_vec2 after) {
    const float sharpest = 0.5f;
    pc_vec2 a = right_of(before, corner), b = right_of(corner, after);
    return pc_vec2_scale(pc_vec2_add(a, b), 1 / pc_max(1 + pc_vec2_dot(a, b), sharpest));
}

// Projects the outline into the room after the canvas's rims, which add_pieces() makes its own.
static rim_point *see_outline(pc_canvas *canvas, const pc_brush *brush, pc_extent *extent, pc_error *err) {
    const pc_outline *outline = &brush->element->outline;
    if (!pc_array_reserve(canvas->allocator, &canvas->rims, canvas->rims.count + outline->count, err)) return NULL;
    rim_point *rim = &canvas->rims.items[canvas->rims.count];
    *extent = pc_extent_empty();
    for (uint32_t i = 0; i < outline->count; i++) {
        pc_seen_point point = see(brush, outline->points[i]);
        rim[i] = (rim_point){outline->points[i], outline->points[i], point, point};
        pc_extent_add(extent, &point);
    }
    extent->box = pc_box_widened(extent->box, 1);
    return rim;
}

static measures measure_pixels(const rim_point *rim, uint32_t count) {
    measures m = {0, 0};
    for (uint32_t i = 0; i < count; i++)
        measure_edge(&m, rim[0].outer.pixel, rim[i].outer.pixel, rim[(i + 1) % count].outer.pixel);
    return m;
}

static bool add_pieces(pc_canvas *canvas, const pc_brush *brush, pc_extent extent, measures m, float cover,
                       float outward, pc_error *err) {
    const pc_outline *outline = &brush->element->outline;
    uint32_t count = outline->count, first = pc_canvas_next_vertex(canvas);
    const shape_to_place shape = {*brush, (uint32_t)canvas->rims.count, count, first, cover, outward};
    if (!pc_canvas_reserve(canvas, 2 * (size_t)count, 3 * (size_t)count, err)
        || !pc_array_push(canvas->allocator, &canvas->shapes, shape, err))
        return false;
    canvas->rims.count += count;
    canvas->vertices.count += 2 * (size_t)count;
    for (const uint32_t *t = outline->triangles; t < outline->triangles + 3 * (count - 2); t += 3)
        pc_canvas_triangle(canvas, first + 2 * t[0], first + 2 * t[1], first + 2 * t[2]);
    pc_rect visible = pc_lens_rect(canvas->lens, extent.box);
    extent.pixels = pc_min(fabsf(m.area), (float)visible.width * (float)visible.height);

    bool opaque = brush->opaque_look.cover == PC_COVER_OPAQUE;
    if (opaque && cover == 1) {
        if (!pc_canvas_end_piece(canvas, &brush->opaque_look, extent, false, err)) return false;
        const float pixels_shaded_per_pixel_of_edge = 3; // Whole quads are shaded.
        extent.pixels = pc_min(extent.pixels, m.perimeter * pixels_shaded_per_pixel_of_edge);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t inner = first + 2 * i, next = first + 2 * ((i + 1) % count);
        pc_canvas_triangle(canvas, inner, inner + 1, next);
        pc_canvas_triangle(canvas, next, inner + 1, next + 1);
    }
    extent.vertex_count *= 2;
    return pc_canvas_end_piece(canvas, &brush->look, extent, opaque, err);
}

bool pc_draw_shape(pc_canvas *canvas, const pc_brush *brush, pc_error *err) {
    pc_extent extent;
    const uint32_t count = brush->element->outline.count;
    if (count < 3) return true;
    const rim_point *rim = see_outline(canvas, brush, &extent, err);
    if (!rim || !pc_boxes_meet(extent.box, pc_lens_box(canvas->lens))) return rim;
    const measures m = measure_pixels(rim, count);
    // A shape thinner than a pixel is drawn a pixel wide and fainter, which keeps its weight.
    const float cover = pc_min(thickness_of(m), 1);
    return !(cover > 0) || add_pieces(canvas, brush, extent, m, cover, m.area > 0 ? 1 : -1, err);
}

// An ellipse's rim is a share of its radius in every direction. A polygon's is of one width all round.
static pc_vec2 inside_rim(const pc_posed_element *element, uint32_t i, float rim, float thickness) {
    const pc_outline *outline = &element->outline;
    const pc_vec2 *p = outline->points;
    if (element->desc->kind == PC_ELEMENT_ELLIPSE)
        return pc_vec2_mix(p[i], pc_box_center(pc_outline_box(outline)), rim);
    pc_vec2 step = mitre(p[(i + outline->count - 1) % outline->count], p[i], p[(i + 1) % outline->count]);
    return pc_vec2_subtract(p[i], pc_vec2_scale(step, rim * thickness));
}

bool pc_draw_rimmed_shape(pc_canvas *canvas, const pc_brush *brush, float rim, pc_error *err) {
    const pc_outline *outline = &brush->element->outline;
    pc_extent extent;
    if (outline->count < 3) return true;
    rim_point *points = see_outline(canvas, brush, &extent, err);
    if (!points || !pc_boxes_meet(extent.box, pc_lens_box(canvas->lens))) return points;
    measures own = {0, 0};
    for (uint32_t i = 0; i < outline->count; i++)
        measure_edge(&own, outline->points[0], outline->points[i], outline->points[(i + 1) % outline->count]);
    // In a long thin polygon the two sides' rims must not cross.
    const float widest = 0.5f;
    float share = brush->element->desc->kind == PC_ELEMENT_ELLIPSE ? rim : pc_min(rim, widest);
    for (uint32_t i = 0; i < outline->count; i++) {
        rim_point *point = &points[i];
        point->inner_local = inside_rim(brush->element, i, share, thickness_of(own));
        point->inner = see(brush, point->inner_local);
    }
    return add_pieces(canvas, brush, extent, measure_pixels(points, outline->count), 1, 0, err);
}

// A corner's place and texture follow it, or they would be off by half a pixel, which far along the ground is much.
static void move_to(const pc_brush *brush, pc_vec2 pixel, pc_vec2 *local, pc_seen_point *seen) {
    pc_vec2 point = pc_stand_point_at(&brush->stand, pixel);
    pc_vec2 moved = pc_affine_undo_point(&brush->transform, point);
    if (isfinite(moved.x) && isfinite(moved.y)) {
        *local = moved;
        *seen = pc_stand_see(&brush->stand, point);
    }
    seen->pixel = pixel;
}

static void part_outlines(const shape_to_place *shape, rim_point *rim) {
    const uint32_t count = shape->point_count;
    const float inward = shape->cover / 2, outward = shape->outward;
    pc_vec2 before = rim[count - 1].outer.pixel, first = rim[0].outer.pixel;
    for (uint32_t i = 0; i < count; i++) {
        pc_vec2 corner = rim[i].outer.pixel,
                step = mitre(before, corner, i + 1 < count ? rim[i + 1].outer.pixel : first);
        move_to(&shape->brush, pc_vec2_add(corner, pc_vec2_scale(step, -outward * inward)), &rim[i].inner_local,
                &rim[i].inner);
        move_to(&shape->brush, pc_vec2_add(corner, pc_vec2_scale(step, outward * (1 - inward))), &rim[i].outer_local,
                &rim[i].outer);
        before = corner;
    }
}

static void place_some_shapes(void *user, uint32_t job, uint32_t worker) {
    (void)worker;
    const pc_canvas *canvas = user;
    for (uint32_t i = job * SHAPES_PER_JOB; i < pc_min_u32((job + 1) * SHAPES_PER_JOB, canvas->shapes.count); i++) {
        const shape_to_place *shape = &canvas->shapes.items[i];
        rim_point *rim = &canvas->rims.items[shape->first_point];
        pc_card_vertex *vertex = &canvas->vertices.items[shape->first_vertex];
        if (shape->outward) part_outlines(shape, rim);
        for (const rim_point *p = rim; p < rim + shape->point_count; p++) {
            paint_vertex(vertex++, &shape->brush, p->inner_local, &p->inner)->cover = shape->cover;
            paint_vertex(vertex++, &shape->brush, p->outer_local, &p->outer)->cover = 0;
        }
    }
}

void pc_place_shapes(pc_canvas *canvas) {
    const uint32_t jobs = (uint32_t)(canvas->shapes.count + SHAPES_PER_JOB - 1) / SHAPES_PER_JOB;
    pc_workers_run(canvas->workers, jobs, place_some_shapes, canvas);
}

bool pc_draw_cell(pc_canvas *canvas, const pc_brush *brush, pc_vec2 min, pc_vec2 max, pc_vec4 uvs, pc_extent *extent,
                  pc_error *err) {
    const pc_vec2 corners[4] = {{min.x, max.y}, max, min, {max.x, min.y}};
    pc_seen_point points[4];
    pc_box box = pc_box_empty();
    for (int i = 0; i < 4; i++) {
        points[i] = see(brush, corners[i]);
        box = pc_box_with(box, points[i].pixel);
    }
    if (!pc_boxes_meet(box, pc_lens_box(canvas->lens))) return true;
    if (!pc_canvas_reserve(canvas, 4, 2, err)) return false;
    uint32_t first = pc_canvas_next_vertex(canvas);
    for (int i = 0; i < 4; i++) {
        pc_card_vertex *vertex = &canvas->vertices.items[canvas->vertices.count++];
        paint_vertex(vertex, brush, corners[i], &points[i])->uv =
            (pc_vec2){i & 1 ? uvs.z : uvs.x, i & 2 ? uvs.w : uvs.y};
        pc_extent_add(extent, &points[i]);
    }
    pc_canvas_triangle(canvas, first, first + 1, first + 2);
    pc_canvas_triangle(canvas, first + 2, first + 1, first + 3);
    pc_rect visible = pc_lens_rect(canvas->lens, box);
    extent->pixels += (float)visible.width * (float)visible.height;
    return true;
}
