// From a body's elements to the solver's body. Any change but a move builds it anew, which the game cannot tell, since
// velocities and touches are kept on this side.
#include "side/body/bodies.h"

static const float SLACK = 0.001f;   // A shape that has shifted by less within its body is left as it is.
static const float ROUNDING = 1e-6f; // Of a coordinate, after a few transforms.

// A body's frame follows its element's +Y, which facing leaves alone.
static float angle_of(const pc_affine *transform) { return pc_atan2(-transform->y.x, transform->y.y); }

// From a member's own space to a frame at `offset`, in that frame, from its body's origin.
static pc_affine within_body(const pc_body_link *link, pc_vec2 offset) {
    const pc_affine *whole = pc_link_transform(link->whole), *own = pc_link_transform(link);
    pc_vec2 up = pc_vec2_unit(whole->y), back = {up.y, up.x};
    pc_vec2 origin = pc_vec2_turn(pc_vec2_subtract(own->origin, whole->origin), back);
    return (pc_affine){pc_vec2_turn(own->x, back), pc_vec2_turn(own->y, back), pc_vec2_subtract(origin, offset)};
}

static bool has_shifted(const pc_body_link *link) {
    const pc_body_link *whole = link->whole;
    pc_affine now = within_body(link, whole->bulk.offset);
    pc_vec2 corners[4], at = pc_link_transform(whole)->origin;
    float slack = SLACK + ROUNDING * (fabsf(at.x) + fabsf(at.y) + whole->bulk.reach);
    pc_box_outline(link->figure.bounds, corners);
    for (int i = 0; i < 4; i++) {
        pc_vec2 shift =
            pc_vec2_subtract(pc_affine_point(&now, corners[i]), pc_affine_point(&link->in_body, corners[i]));
        if (!(fabsf(shift.x) + fabsf(shift.y) <= slack)) return true;
    }
    return false;
}

static bool is_current(const pc_body_link *whole, bool was_moved) {
    uint32_t count = 0;
    for (const pc_body_link *link = whole; link; link = link->next_part, count++) {
        const pc_placement *placement = &link->element->placement;
        if (!link->build || link->build != whole->build || placement->flat || placement->pinned) return false;
        if ((link != whole || was_moved) && has_shifted(link)) return false;
    }
    return whole->solid && count == whole->member_count;
}

static bool make_room(const pc_allocator *allocator, pc_bodies *bodies, const pc_body_link *whole, pc_error *err) {
    size_t most = PC_COUNT_OF(whole->figure.corners);
    for (const pc_body_link *link = whole; link; link = link->next_part)
        if (link->element->outline.count > most) most = link->element->outline.count;
    return pc_array_reserve(allocator, &bodies->corners, most, err);
}

// A group has no outline, so it swims by the box that holds its parts.
static void outline_group(pc_body_link *whole, pc_box in_body) {
    pc_figure *figure = &whole->figure;
    pc_vec2 corners[4];
    pc_box_outline(in_body, corners);
    bool is_mirrored = pc_affine_mirrors(&whole->in_body);
    for (int i = 0; i < 4; i++)
        figure->corners[is_mirrored ? 3 - i : i] = pc_affine_undo_point(&whole->in_body, corners[i]);
    figure->corner_count = in_body.min.x < in_body.max.x ? 4 : 0;
}

static void add_members(pc_bodies *bodies, pc_body_link *whole) {
    pc_box bounds = pc_box_empty();
    bodies->builds++;
    whole->member_count = 0;
    for (pc_body_link *link = whole; link; link = link->next_part, whole->member_count++) {
        link->build = bodies->builds;
        link->in_body = within_body(link, whole->bulk.offset);
        link->owner = (pc_piece_owner){link, pc_link_desc(link)->one_way, pc_vec2_unit(link->in_body.y)};
        pc_pieces_add(bodies, link);
        if (!pc_link_displaces(link)) continue;
        pc_vec2 corners[4];
        pc_box_outline(link->figure.bounds, corners);
        for (int i = 0; i < 4; i++) bounds = pc_box_with(bounds, pc_affine_point(&link->in_body, corners[i]));
    }
    whole->half_extents = pc_vec2_scale(pc_box_size(bounds), 0.5f);
    if (whole->figure.kind == PC_FIGURE_NONE) outline_group(whole, bounds);
}

// Takes it to where its element is. A kinematic body that can get there within a step is sent there, so that it
// carries and pushes what it meets. Returns whether it jumped instead.
static bool follow(pc_body_link *whole, bool may_glide) {
    const pc_affine *transform = pc_link_transform(whole);
    pc_motion *motion = &whole->motion;
    float angle = angle_of(transform);
    pc_vec2 center = pc_vec2_add(transform->origin, pc_vec2_turn(whole->bulk.offset, pc_vec2_at_angle(angle)));
    pc_vec2 velocity = pc_vec2_scale(pc_vec2_subtract(center, motion->center), (float)(1 / PC_STEP));
    float spin = remainderf(angle - motion->angle, 2 * PC_PI) * (float)(1 / PC_STEP);
    whole->posed = *transform;
    if (may_glide && pc_vec2_length(velocity) < PC_TOP_SPEED && fabsf(spin) < PC_TOP_SPIN) {
        whole->glide = velocity;
        whole->glide_spin = spin;
        return false;
    }
    motion->center = center;
    motion->angle = angle;
    return true;
}

bool pc_body_build(const pc_allocator *allocator, pc_bodies *bodies, pc_body_link *whole, pc_error *err) {
    const pc_solver *solver = bodies->solver;
    const pc_body *desc = pc_link_desc(whole);
    bool was_moved = pc_link_was_moved(whole),
         may_glide = desc->kind == PC_BODY_KINEMATIC && whole->solid && whole->bulk.mass == 0;
    if (is_current(whole, was_moved)) {
        if (!was_moved) return true;
        if (!pc_body_check_place(whole, err)) return false;
        if (follow(whole, may_glide)) solver->place(whole->solid, whole->motion.center, whole->motion.angle);
        return true;
    }
    pc_bulk bulk;
    if (!pc_body_measure(whole, &bulk, err) || !make_room(allocator, bodies, whole, err)) return false;
    pc_vec2 up = pc_vec2_unit(pc_link_transform(whole)->y);
    bulk.offset = pc_vec2_turn(bulk.offset, (pc_vec2){up.y, up.x});
    whole->bulk = bulk;
    follow(whole, may_glide);
    if (whole->solid) solver->remove(whole->solid);
    whole->solid = solver->add(bodies->world, desc, &whole->motion, bulk.mass, bulk.inertia);
    add_members(bodies, whole);
    return true;
}
