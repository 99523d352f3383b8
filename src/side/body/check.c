// What a body must be for the solver to take it. Its descriptor shows some of that, and the rest shows once it is
// posed.
#include "side/body/bodies.h"

#include <inttypes.h>

bool pc_bodies_available(void) { return pc_solver_get(); }

bool pc_body_blame(const pc_element_record *element, pc_error *err) {
    if (*element->desc.name) return pc_fail_within(err, "element \"%s\"", element->desc.name);
    return pc_fail_within(err, "element %" PRIu32, element->handle.slot);
}

static bool check_thickness(float thickness, pc_error *err) {
    return thickness >= PC_BODY_THINNEST
           || pc_fail(err, PC_ERROR_ARGUMENT, "its body is %g m thick; it must be at least %g m", pc_max(thickness, 0),
                      PC_BODY_THINNEST);
}

static bool check_upright(bool flat, bool pinned, pc_error *err) {
    return !(flat || pinned) || pc_fail(err, PC_ERROR_ARGUMENT, "a body cannot be %s", flat ? "flat" : "pinned");
}

// ---- A descriptor

static bool has_area(const pc_element_desc *desc) {
    bool by_points = desc->body.collider == PC_COLLIDER_OUTLINE
                     && (desc->kind == PC_ELEMENT_POLYGON || desc->kind == PC_ELEMENT_LINE);
    if (!by_points) return pc_figure_kind_of(desc) == PC_FIGURE_NONE || desc->size.x * desc->size.y > 0;
    pc_vec2 away = {0, 0};
    for (uint32_t i = 1; i < desc->point_count; i++) {
        pc_vec2 arm = pc_vec2_subtract(desc->points[i], desc->points[0]);
        if (pc_vec2_cross(away, arm) != 0 && desc->kind == PC_ELEMENT_POLYGON) return true;
        if (arm.x != 0 || arm.y != 0) away = arm;
    }
    return desc->kind == PC_ELEMENT_LINE && desc->thickness > 0 && (away.x != 0 || away.y != 0);
}

static bool check_desc(const pc_element_desc *desc, pc_error *err) {
    bool is_part = desc->body.kind == PC_BODY_PART;
    if (!pc_bodies_available())
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it asks for a body, but this library was built without Box2D");
    if (is_part && !desc->parent.generation)
        return pc_fail(err, PC_ERROR_ARGUMENT, "it is a part, so it needs a body above it");
    if (pc_figure_kind_of(desc) == PC_FIGURE_NONE && (is_part || desc->kind == PC_ELEMENT_TEXT))
        return pc_fail(err, PC_ERROR_ARGUMENT, "it has no outline; make body.collider a box, a circle or a capsule");
    if (!has_area(desc) || desc->scale.x == 0 || desc->scale.y == 0)
        return pc_fail(err, PC_ERROR_ARGUMENT, "its body has no area");
    return check_upright(desc->flat || desc->water.enabled, desc->pinned, err);
}

bool pc_body_check(const pc_element_desc *desc, pc_error *err) {
    if (desc->body.kind == PC_BODY_NONE || check_desc(desc, err)) return true;
    return *desc->name ? pc_fail_within(err, "element \"%s\"", desc->name) : pc_fail_within(err, "element");
}

// ---- A posed body

// An area over the longer side of the box that holds it. A tile map goes by one tile.
static float thickness_of(const pc_body_link *link) {
    const pc_affine *m = pc_link_transform(link);
    bool is_tiles = link->figure.kind == PC_FIGURE_TILES;
    pc_vec2 size = is_tiles ? link->element->desc.size : pc_box_size(link->figure.bounds);
    float area = (is_tiles ? size.x * size.y : link->figure.spread.area) * fabsf(pc_affine_determinant(m));
    return area / pc_max(size.x * pc_vec2_length(m->x), size.y * pc_vec2_length(m->y));
}

static pc_vec2 from_origin(const pc_body_link *link, pc_vec2 point) {
    pc_vec2 shift = pc_vec2_subtract(pc_link_transform(link)->origin, pc_link_transform(link->whole)->origin);
    return pc_vec2_add(shift, pc_affine_direction(pc_link_transform(link), point));
}

static bool check_member(const pc_body_link *link, float *reach, pc_error *err) {
    const pc_placement *placement = &link->element->placement;
    const pc_affine *m = &placement->transform;
    float least = pc_min(pc_vec2_length(m->x), pc_vec2_length(m->y)), area = fabsf(pc_affine_determinant(m));
    if (!check_upright(placement->flat, placement->pinned, err)) return false;
    if (!(least >= 1 / PC_FAR && area >= 1 / (PC_FAR * PC_FAR)
          && pc_vec2_length(m->x) + pc_vec2_length(m->y) <= 2 * PC_FAR))
        return pc_fail(err, PC_ERROR_ARGUMENT,
                       "with its parents, its body has a scale of %g by %g; each must be from %g to %g",
                       pc_vec2_length(m->x), pc_vec2_length(m->y), 1 / PC_FAR, PC_FAR);
    if (link->figure.kind == PC_FIGURE_NONE) return true;
    pc_vec2 corners[4];
    pc_box_outline(link->figure.bounds, corners);
    for (int i = 0; i < 4; i++) {
        float distance = pc_vec2_length(from_origin(link, corners[i]));
        if (!(distance <= PC_BODY_LONGEST))
            return pc_fail(err, PC_ERROR_ARGUMENT, "it reaches %g m from its body's origin; the most is %g m", distance,
                           PC_BODY_LONGEST);
        *reach = pc_max(*reach, distance);
    }
    return check_thickness(thickness_of(link), err);
}

// The mean squared distance of a figure from its centroid, once it is transformed.
static float gyration_squared(const pc_spread *spread, const pc_affine *m) {
    float sum = spread->xx * pc_vec2_dot(m->x, m->x) + 2 * spread->xy * pc_vec2_dot(m->x, m->y)
                + spread->yy * pc_vec2_dot(m->y, m->y);
    return pc_max(sum, PC_BODY_THINNEST * PC_BODY_THINNEST / 6); // Rounding must not take it below the least square's.
}

// Adds one member at a time, moving the centre and the inertia about it as it goes.
static void weigh(const pc_body_link *whole, bool sensors, pc_bulk *bulk) {
    for (const pc_body_link *link = whole; link; link = link->next_part) {
        const pc_spread *spread = &link->figure.spread;
        float area = spread->area * fabsf(pc_affine_determinant(pc_link_transform(link)));
        float mass = area * pc_link_desc(link)->density;
        if (pc_link_desc(link)->sensor != sensors || !(mass > 0)) continue;
        pc_vec2 arm = pc_vec2_subtract(from_origin(link, spread->center), bulk->offset);
        float share = mass / (bulk->mass + mass);
        bulk->inertia +=
            mass * gyration_squared(spread, pc_link_transform(link)) + bulk->mass * share * pc_vec2_dot(arm, arm);
        bulk->offset = pc_vec2_add(bulk->offset, pc_vec2_scale(arm, share));
        bulk->mass += mass;
        bulk->area += area;
    }
}

bool pc_body_check_place(const pc_body_link *whole, pc_error *err) {
    pc_vec2 at = pc_link_transform(whole)->origin;
    if (fabsf(at.x) <= PC_BODY_FARTHEST && fabsf(at.y) <= PC_BODY_FARTHEST) return true;
    pc_error_set(err, PC_ERROR_ARGUMENT, "its body is at %g, %g; each must be within %g m of 0", at.x, at.y,
                 PC_BODY_FARTHEST);
    return pc_body_blame(whole->element, err);
}

bool pc_body_measure(const pc_body_link *whole, pc_bulk *out, pc_error *err) {
    *out = (pc_bulk){0};
    if (!pc_body_check_place(whole, err)) return false;
    for (const pc_body_link *link = whole; link; link = link->next_part)
        if (!check_member(link, &out->reach, err)) return pc_body_blame(link->element, err);
    if (pc_link_desc(whole)->kind == PC_BODY_DYNAMIC) {
        weigh(whole, false, out);
        out->is_all_sensors = out->mass == 0;
        if (out->is_all_sensors) weigh(whole, true, out);
        if (out->mass > 0) return true;
    } else if (whole->figure.kind != PC_FIGURE_NONE || whole->next_part) {
        return true;
    }
    pc_error_set(err, PC_ERROR_ARGUMENT, "its body has no shape; give it a collider, or parts");
    return pc_body_blame(whole->element, err);
}
