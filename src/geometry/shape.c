// Shapes. Flat ones are grids of quads; round ones are profiles turned about Y, a ring of vertices for each point.
#include "geometry/shape.h"

#include <float.h>

enum { MAX_STEPS = 4096 };

static pc_shape round_shape(pc_shape_kind kind, float radius, float height) {
    return (pc_shape){.stamp = PC_STAMP,
                      .kind = kind,
                      .radius = radius,
                      .height = height,
                      .crease_angle = PC_PI / 6,
                      .segments = 48,
                      .rings = 24,
                      .sweep = 2 * PC_PI};
}

pc_shape pc_shape_box(float width, float height, float depth) {
    return (pc_shape){.stamp = PC_STAMP, .kind = PC_SHAPE_BOX, .size = {width, height, depth}};
}

pc_shape pc_shape_plane(float width, float depth) {
    return (pc_shape){.stamp = PC_STAMP, .kind = PC_SHAPE_PLANE, .size = {width, 0, depth}, .segments = 1, .rings = 1};
}

pc_shape pc_shape_lathe(const pc_vec2 *profile, uint32_t count) {
    pc_shape shape = round_shape(PC_SHAPE_LATHE, 0, 0);
    shape.profile = profile;
    shape.profile_count = count;
    return shape;
}

pc_shape pc_shape_capsule(float radius, float height) { return round_shape(PC_SHAPE_CAPSULE, radius, height); }
pc_shape pc_shape_cone(float radius, float height) { return round_shape(PC_SHAPE_CONE, radius, height); }
pc_shape pc_shape_cylinder(float radius, float height) { return round_shape(PC_SHAPE_CYLINDER, radius, height); }
pc_shape pc_shape_disc(float radius) { return round_shape(PC_SHAPE_DISC, radius, 0); }
pc_shape pc_shape_sphere(float radius) { return round_shape(PC_SHAPE_SPHERE, radius, 0); }

pc_shape pc_shape_torus(float radius, float tube_radius) {
    pc_shape shape = round_shape(PC_SHAPE_TORUS, radius, 0);
    shape.tube_radius = tube_radius;
    return shape;
}

// ---- Checks

static bool check_length(float length, const char *what, pc_error *err) {
    if (length > 0 && isfinite(length)) return true;
    return pc_fail(err, PC_ERROR_ARGUMENT, "shape %s is %g; it must be above 0 and finite", what, length);
}

static bool check_steps(const pc_shape *shape, uint32_t fewest_segments, uint32_t fewest_rings, pc_error *err) {
    return pc_check_range(shape->segments, fewest_segments, MAX_STEPS, "shape segments", err)
           && pc_check_range(shape->rings, fewest_rings, MAX_STEPS, "shape rings", err);
}

static bool check_profile(const pc_shape *shape, pc_error *err) {
    if (!shape->profile) return pc_fail(err, PC_ERROR_ARGUMENT, "shape profile is NULL");
    if (!pc_check_range(shape->profile_count, 2, MAX_STEPS, "shape profile_count", err)) return false;
    bool has_surface = false;
    for (uint32_t i = 0; i < shape->profile_count; i++) {
        pc_vec2 point = shape->profile[i], last = shape->profile[i ? i - 1 : 0];
        if (!pc_check_range(point.x, 0, FLT_MAX, "x", err) || !pc_check_range(point.y, -FLT_MAX, FLT_MAX, "y", err))
            return pc_fail_within(err, "shape profile point %u", i);
        has_surface |= (point.x != last.x || point.y != last.y) && point.x + last.x > 0;
    }
    if (!has_surface) return pc_fail(err, PC_ERROR_ARGUMENT, "shape profile is one point, or lies along the axis");
    return pc_check_range(shape->crease_angle, 0, PC_PI, "shape crease_angle", err);
}

static bool check_shape(const pc_shape *shape, pc_error *err) {
    if (shape->stamp != PC_STAMP)
        return pc_fail(err, PC_ERROR_ARGUMENT, "shape is not set up; start from a function like pc_shape_sphere()");
    if (!pc_check_range(shape->kind, PC_SHAPE_BOX, PC_SHAPE_TORUS, "shape kind", err)) return false;
    if (shape->kind == PC_SHAPE_BOX || shape->kind == PC_SHAPE_PLANE)
        return check_length(shape->size.x, "width", err) && check_length(shape->size.z, "depth", err)
               && (shape->kind == PC_SHAPE_BOX ? check_length(shape->size.y, "height", err)
                                               : check_steps(shape, 1, 1, err));
    if (!check_steps(shape, 3, 2, err) || !pc_check_range(shape->sweep, FLT_MIN, 2 * PC_PI, "shape sweep", err))
        return false;
    if (shape->kind == PC_SHAPE_LATHE) return check_profile(shape, err);
    if (!check_length(shape->radius, "radius", err)) return false;
    switch (shape->kind) {
    case PC_SHAPE_CAPSULE: return pc_check_range(shape->height, 2.0 * shape->radius, FLT_MAX, "capsule height", err);
    case PC_SHAPE_CONE:
    case PC_SHAPE_CYLINDER: return check_length(shape->height, "height", err);
    case PC_SHAPE_TORUS: return pc_check_range(shape->tube_radius, FLT_MIN, shape->radius, "torus tube_radius", err);
    default: return true;
    }
}

// ---- Output. With no arrays it only counts, so counting and writing cannot disagree.

static void add_vertex(pc_shape_arrays *out, pc_vec3 position, pc_vec3 normal, pc_vec3 tangent, pc_vec2 uv) {
    uint32_t i = out->vertex_count++;
    if (out->positions) out->positions[i] = position;
    if (out->normals) out->normals[i] = normal;
    if (out->tangents) out->tangents[i] = (pc_vec4){tangent.x, tangent.y, tangent.z, 1};
    if (out->uvs) out->uvs[i] = uv;
}

static void add_triangle(pc_shape_arrays *out, uint32_t a, uint32_t b, uint32_t c) {
    if (out->indices) {
        uint32_t *corners = out->indices + out->index_count;
        corners[0] = a, corners[1] = b, corners[2] = c;
    }
    out->index_count += 3;
}

// Joins the two newest rows of vertices. A row that has shrunk to a point needs only one triangle of each quad.
static void join_rows(pc_shape_arrays *out, uint32_t quads, bool lower_is_point, bool upper_is_point) {
    uint32_t upper = out->vertex_count - (quads + 1), lower = upper - (quads + 1);
    for (uint32_t i = 0; i < quads; i++) {
        if (!lower_is_point) add_triangle(out, lower + i, lower + i + 1, upper + i + 1);
        if (!upper_is_point) add_triangle(out, lower + i, upper + i + 1, upper + i);
    }
}

// ---- Flat shapes

// A face of the box of that size. `right` and `up` are unit vectors along the axes, as a texture would be seen.
static void add_face(pc_shape_arrays *out, pc_vec3 size, pc_vec3 right, pc_vec3 up, uint32_t columns, uint32_t rows) {
    pc_vec3 normal = pc_vec3_cross(right, up);
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            float u = (float)column / columns, rise = (float)row / rows;
            pc_vec3 p = pc_vec3_add(pc_vec3_scale(normal, 0.5f),
                                    pc_vec3_add(pc_vec3_scale(right, u - 0.5f), pc_vec3_scale(up, rise - 0.5f)));
            add_vertex(out, (pc_vec3){p.x * size.x, p.y * size.y, p.z * size.z}, normal, right, (pc_vec2){u, 1 - rise});
        }
        if (row > 0) join_rows(out, columns, false, false);
    }
}

static void add_box(pc_shape_arrays *out, pc_vec3 size) {
    static const struct {
        pc_vec3 right, up;
    } faces[] = {{{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}},
                 {{1, 0, 0}, {0, 0, 1}},  {{1, 0, 0}, {0, 1, 0}}, {{-1, 0, 0}, {0, 1, 0}}};
    for (size_t i = 0; i < PC_COUNT_OF(faces); i++) add_face(out, size, faces[i].right, faces[i].up, 1, 1);
}

// ---- Turned shapes

typedef struct lathe {
    pc_shape_arrays *out;
    uint32_t segments;
    float sweep;
    float cap_radius;  // Above 0 while a flat end is made, which takes its texture as a plane does.
    bool in_strip;     // Whether the next ring is joined to the last.
    float last_radius; // Of the last ring.
} lathe;

// The sine and cosine of a share of a turn, exact at the quarters so that seams and poles close.
static pc_vec2 circle_point(uint32_t step, uint32_t steps) {
    uint32_t quarter = 4 * step / steps % 4;
    float angle = PC_PI / 2 * (float)(4 * step % steps) / steps, s = pc_sin(angle), c = pc_cos(angle);
    return (pc_vec2[]){{s, c}, {c, -s}, {-s, -c}, {-c, s}}[quarter];
}

static pc_vec2 swept_point(const lathe *self, uint32_t step) {
    if (self->sweep == 2 * PC_PI) return circle_point(step, self->segments);
    float angle = self->sweep * (float)step / self->segments;
    return (pc_vec2){pc_sin(angle), pc_cos(angle)};
}

// `point` and `normal` have the part away from the axis in x. `rise` is the share of the profile that lies behind.
static void add_ring(lathe *self, pc_vec2 point, pc_vec2 normal, float rise) {
    for (uint32_t i = 0; i <= self->segments; i++) {
        pc_vec2 turn = swept_point(self, i), uv = {(float)i / self->segments, 1 - rise};
        pc_vec3 away = {-turn.x, 0, -turn.y}, tangent = {-turn.y, 0, turn.x};
        pc_vec3 position = {away.x * point.x, point.y, away.z * point.x};
        if (self->cap_radius > 0) {
            tangent = (pc_vec3){1, 0, 0};
            uv = (pc_vec2){0.5f + 0.5f * position.x / self->cap_radius,
                           0.5f + 0.5f * normal.y * position.z / self->cap_radius};
        }
        add_vertex(self->out, position, (pc_vec3){away.x * normal.x, normal.y, away.z * normal.x}, tangent, uv);
    }
    if (self->in_strip) join_rows(self->out, self->segments, self->last_radius == 0, point.x == 0);
    self->in_strip = true;
    self->last_radius = point.x;
}

// `facing` is 1 for up and -1 for down.
static void add_cap(const lathe *whole, float radius, float y, float facing) {
    lathe cap = {.out = whole->out, .segments = whole->segments, .sweep = whole->sweep, .cap_radius = radius};
    add_ring(&cap, (pc_vec2){facing > 0 ? radius : 0, y}, (pc_vec2){0, facing}, 0);
    add_ring(&cap, (pc_vec2){facing > 0 ? 0 : radius, y}, (pc_vec2){0, facing}, 1);
}

static pc_vec2 unit_or(pc_vec2 v, pc_vec2 fallback) {
    pc_vec3 unit = pc_vec3_normalize_or((pc_vec3){v.x, v.y, 0}, (pc_vec3){fallback.x, fallback.y, 0});
    return (pc_vec2){unit.x, unit.y};
}

static float distance(pc_vec2 a, pc_vec2 b) { return pc_vec3_length((pc_vec3){b.x - a.x, b.y - a.y, 0}); }
static pc_vec2 edge_normal(pc_vec2 a, pc_vec2 b) { return unit_or((pc_vec2){b.y - a.y, a.x - b.x}, (pc_vec2){0, 0}); }
static bool is_zero(pc_vec2 v) { return v.x == 0 && v.y == 0; }

// The normal of an edge at one of its ends: shared with the edge beyond, unless there is a crease between them.
static pc_vec2 normal_at_end(pc_vec2 own, pc_vec2 beyond, float crease_cosine, bool *smooth) {
    *smooth = !is_zero(beyond) && own.x * beyond.x + own.y * beyond.y >= crease_cosine;
    return *smooth ? unit_or((pc_vec2){own.x + beyond.x, own.y + beyond.y}, own) : own;
}

// A point that is given twice makes a crease. A profile that ends where it began is a closed loop.
static void add_profile(lathe *self, const pc_vec2 *points, uint32_t count, float crease_angle) {
    float crease_cosine = pc_cos(crease_angle), length = 0, done = 0;
    for (uint32_t i = 1; i < count; i++) length += distance(points[i - 1], points[i]);
    bool closed = distance(points[0], points[count - 1]) == 0, smooth;
    pc_vec2 none = {0, 0}, after_last = closed ? edge_normal(points[0], points[1]) : none;
    pc_vec2 before = closed ? edge_normal(points[count - 2], points[count - 1]) : none;
    for (uint32_t i = 1; i < count; i++) {
        pc_vec2 own = edge_normal(points[i - 1], points[i]);
        pc_vec2 after = i + 1 < count ? edge_normal(points[i], points[i + 1]) : after_last;
        if (!is_zero(own)) {
            if (!self->in_strip)
                add_ring(self, points[i - 1], normal_at_end(own, before, crease_cosine, &smooth), done / length);
            done += distance(points[i - 1], points[i]);
            add_ring(self, points[i], normal_at_end(own, after, crease_cosine, &smooth), done / length);
            self->in_strip = smooth;
        }
        before = own;
    }
}

// Two half spheres, `gap` apart. With no gap they share the equator, if there is a ring on it.
static void add_capsule(lathe *self, float radius, float gap, uint32_t rings) {
    if (gap > 0) rings += rings % 2;
    float arc = PC_PI * radius, length = arc + gap;
    for (uint32_t i = 0; i <= rings; i++) {
        pc_vec2 turn = circle_point(i, 2 * rings), normal = {turn.x, -turn.y};
        pc_vec2 point = {normal.x * radius, normal.y * radius};
        float done = arc * i / rings;
        if (2 * i <= rings) add_ring(self, (pc_vec2){point.x, point.y - gap / 2}, normal, done / length);
        if (2 * i > rings || (2 * i == rings && gap > 0))
            add_ring(self, (pc_vec2){point.x, point.y + gap / 2}, normal, (done + gap) / length);
    }
}

// The tube's seam lies on the inside, where it is seen least.
static void add_torus(lathe *self, float radius, float tube_radius, uint32_t steps) {
    for (uint32_t i = 0; i <= steps; i++) {
        pc_vec2 turn = circle_point(i, steps), normal = {-turn.y, -turn.x};
        add_ring(self, (pc_vec2){radius + normal.x * tube_radius, normal.y * tube_radius}, normal, (float)i / steps);
    }
}

static void add_frustum(lathe *self, float base_radius, float top_radius, float height) {
    add_profile(self, (pc_vec2[]){{base_radius, -height / 2}, {top_radius, height / 2}}, 2, 0);
    add_cap(self, base_radius, -height / 2, -1);
    if (top_radius > 0) add_cap(self, top_radius, height / 2, 1);
}

static void add_shape(pc_shape_arrays *out, const pc_shape *shape) {
    lathe turner = {.out = out, .segments = shape->segments, .sweep = shape->sweep};
    float radius = shape->radius, height = shape->height;
    switch (shape->kind) {
    case PC_SHAPE_BOX: add_box(out, shape->size); break;
    case PC_SHAPE_PLANE:
        add_face(out, (pc_vec3){shape->size.x, 0, shape->size.z}, (pc_vec3){1, 0, 0}, (pc_vec3){0, 0, -1},
                 shape->segments, shape->rings);
        break;
    case PC_SHAPE_LATHE: add_profile(&turner, shape->profile, shape->profile_count, shape->crease_angle); break;
    case PC_SHAPE_CAPSULE: add_capsule(&turner, radius, height - 2 * radius, shape->rings); break;
    case PC_SHAPE_CONE: add_frustum(&turner, radius, 0, height); break;
    case PC_SHAPE_CYLINDER: add_frustum(&turner, radius, radius, height); break;
    case PC_SHAPE_DISC: add_cap(&turner, radius, 0, 1); break;
    case PC_SHAPE_SPHERE: add_capsule(&turner, radius, 0, shape->rings); break;
    case PC_SHAPE_TORUS: add_torus(&turner, radius, shape->tube_radius, 2 * shape->rings); break;
    }
}

bool pc_shape_write(const pc_shape *shape, pc_shape_arrays *arrays, pc_error *err) {
    if (!check_shape(shape, err)) return false;
    pc_shape_arrays needed = {0};
    add_shape(&needed, shape);
    bool wants_vertices = arrays->positions || arrays->normals || arrays->tangents || arrays->uvs;
    if ((wants_vertices && arrays->vertex_count < needed.vertex_count)
        || (arrays->indices && arrays->index_count < needed.index_count))
        return pc_fail(err, PC_ERROR_ARGUMENT, "the shape has %u vertices and %u indices; the arrays hold %u and %u",
                       needed.vertex_count, needed.index_count, arrays->vertex_count, arrays->index_count);
    if (wants_vertices || arrays->indices) {
        arrays->vertex_count = arrays->index_count = 0;
        add_shape(arrays, shape);
    } else {
        *arrays = needed;
    }
    return true;
}

bool pc_shape_build(const pc_allocator *allocator, const pc_shape *shape, pc_geometry *out, pc_error *err) {
    *out = (pc_geometry){0};
    pc_shape_arrays arrays = {0};
    if (!pc_shape_write(shape, &arrays, err)) return false;
    out->vertex_count = arrays.vertex_count;
    out->index_count = arrays.index_count;
    out->positions = arrays.positions = pc_allocate(allocator, arrays.vertex_count, sizeof(pc_vec3), err);
    out->normals = arrays.normals = pc_allocate(allocator, arrays.vertex_count, sizeof(pc_vec3), err);
    out->tangents = arrays.tangents = pc_allocate(allocator, arrays.vertex_count, sizeof(pc_vec4), err);
    out->uvs[0] = arrays.uvs = pc_allocate(allocator, arrays.vertex_count, sizeof(pc_vec2), err);
    out->indices = arrays.indices = pc_allocate(allocator, arrays.index_count, sizeof(uint32_t), err);
    if (out->positions && out->normals && out->tangents && out->uvs[0] && out->indices)
        return pc_shape_write(shape, &arrays, err);
    pc_geometry_release(allocator, out);
    return false;
}
