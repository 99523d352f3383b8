#include "land/growth/grower.h"

#include "geometry/geometry.h"

pc_vec3 pc_random_in_ball(pc_random *random) {
    for (;;) {
        pc_vec3 point;
        point.x = pc_random_between(random, -1, 1);
        point.y = pc_random_between(random, -1, 1);
        point.z = pc_random_between(random, -1, 1);
        if (pc_vec3_dot(point, point) <= 1) return point;
    }
}

static void add_vertex(pc_grower *g, pc_vec3 position, pc_vec3 normal, pc_rgb color) {
    const pc_rgba opaque = {pc_min(color.r, 1), pc_min(color.g, 1), pc_min(color.b, 1), 1};
    g->has_failed = g->has_failed || !pc_array_push(g->allocator, &g->positions, position, g->err)
                    || !pc_array_push(g->allocator, &g->normals, normal, g->err)
                    || !pc_array_push(g->allocator, &g->colors, opaque, g->err);
}

static void add_triangle(pc_grower *g, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[] = {a, b, c};
    for (int i = 0; i < 3 && !g->has_failed; i++)
        g->has_failed = !pc_array_push(g->allocator, &g->corners, corners[i], g->err);
}

void pc_grow_leaf(pc_grower *g, const pc_vec3 *points, uint32_t count, pc_rgb foot, pc_rgb color) {
    pc_vec3 normal = pc_triangle_normal(points[0], points[1], points[2]);
    uint32_t first = (uint32_t)g->positions.count, is_turned = normal.y < 0;
    for (uint32_t i = 0; i < count; i++)
        add_vertex(g, points[i], pc_vec3_scale(normal, is_turned ? -1 : 1), i ? color : foot);
    for (uint32_t i = first + 1; i + 1 < first + count; i++) add_triangle(g, first, i + is_turned, i + 1 - is_turned);
}

// For the next vertex.
static float bark_shade(const pc_grower *g) {
    const float roughest = 0.2f, scar = 0.06f;
    pc_random random = pc_random_for_part(g, (uint32_t)g->positions.count);
    return pc_random_between(&random, 0, 1) < g->scarring ? scar : 1 + pc_random_between(&random, -roughest, roughest);
}

// The rings are all square to the line from end to end, which serves for stems as straight as these.
void pc_grow_stem(pc_grower *g, const pc_knot *knots, uint32_t count, uint32_t sides) {
    pc_vec3 axis = pc_unit_or_up(pc_vec3_subtract(knots[count - 1].position, knots[0].position));
    pc_vec3 x = pc_vec3_normalize_or((pc_vec3){axis.y, -axis.x, 0}, (pc_vec3){1, 0, 0}), y = pc_vec3_cross(axis, x);
    for (uint32_t k = 0; k < count; k++) {
        uint32_t ring = (uint32_t)g->positions.count;
        for (uint32_t side = 0; side < sides; side++) {
            pc_vec3 turn = pc_compass(2 * PC_PI * (float)side / (float)sides);
            pc_vec3 normal = pc_vec3_add_scaled(pc_vec3_scale(x, turn.x), y, turn.z);
            add_vertex(g, pc_vec3_add_scaled(knots[k].position, normal, knots[k].radius), normal,
                       pc_tinted(knots[k].color, bark_shade(g)));
            if (!k) continue;
            uint32_t here = ring + side, next = ring + (side + 1) % sides;
            add_triangle(g, here - sides, next - sides, next);
            add_triangle(g, here - sides, next, here);
        }
    }
}
