// Bodies in basins.
#include "side/body/bodies.h"
#include "weather/buoyancy.h"

// Drag is a rate, as pc_floater has it, with three causes. The making of waves is set so that a crate bobs two or three
// times. The wake is the usual half of speed squared, with a drag coefficient of 1. The layer that clings to a body
// grows with the root of the kinematic viscosity, and is set so that lava lets nothing bob.
static const float WAVE_DRAG = 1.2f, WAVE_SPIN_DRAG = 2, WAKE_DRAG = 0.5f, CLINGING_DRAG = 80;

static pc_floater floater_in(const pc_liquid *liquid, const pc_body_link *whole, float gravity) {
    float size = sqrtf(whole->bulk.area), clinging = CLINGING_DRAG * sqrtf(liquid->viscosity / liquid->density) / size;
    pc_floater body = pc_floater_defaults();
    body.buoyancy = liquid->density * whole->bulk.area / whole->bulk.mass;
    body.mass = whole->bulk.mass;
    body.center = whole->motion.center;
    body.angle = whole->motion.angle;
    body.velocity = whole->velocity;
    body.spin = whole->spin;
    body.linear_drag = WAVE_DRAG + WAKE_DRAG * pc_vec2_length(whole->velocity) / size + clinging;
    body.angular_drag = WAVE_SPIN_DRAG + WAKE_DRAG * fabsf(whole->spin) + clinging;
    body.gravity = gravity * pc_link_desc(whole)->gravity_scale;
    return body;
}

// `m` takes its own space to the world's axes, about the centre of mass.
static void immerse(pc_immersion *shape, const pc_body_link *link, const pc_affine *m) {
    if (link->figure.kind == PC_FIGURE_CIRCLE && pc_affine_keeps_circles(m)) {
        float radius = (link->figure.bounds.max.x - link->figure.bounds.min.x) / 2 * pc_vec2_length(m->x);
        pc_immersion_add_circle(shape, pc_affine_point(m, link->figure.spread.center), radius);
        return;
    }
    bool is_mirrored = pc_affine_mirrors(m);
    for (size_t index = 0; index < pc_figure_count(&link->figure); index++) {
        pc_vec2 room[4];
        pc_outline outline = pc_figure_outline(link, index, room);
        pc_vec2 from = pc_affine_point(m, outline.points[outline.count - 1]);
        for (uint32_t i = 0; i < outline.count; i++) {
            pc_vec2 to = pc_affine_point(m, outline.points[i]);
            pc_immersion_add_edge(shape, is_mirrored ? to : from, is_mirrored ? from : to);
            from = to;
        }
    }
}

static pc_buoyant_force force_by_area(const pc_liquid_surface *surface, pc_floater body, const pc_body_link *whole,
                                      float reach) {
    pc_vec2 turn = pc_vec2_at_angle(body.angle);
    pc_affine frame = {.x = turn, .y = pc_vec2_left(turn)};
    pc_immersion shape = {.surface = surface, .center = body.center, .reach = reach};
    for (const pc_body_link *link = whole; link; link = link->next_part) {
        pc_affine transform = pc_affine_multiply(&frame, &link->in_body);
        if (pc_link_displaces(link)) immerse(&shape, link, &transform);
    }
    // Its parts may differ in density, and some may displace nothing.
    shape.area = whole->bulk.area;
    shape.polar_moment = shape.area * whole->bulk.inertia / whole->bulk.mass;
    return pc_immersion_force(&shape, &body);
}

void pc_body_float(const pc_side_record *scene, pc_body_link *whole) {
    pc_float_form form = pc_link_desc(whole)->floats;
    const pc_bulk *bulk = &whole->bulk;
    pc_vec2 at = whole->motion.center, half = whole->half_extents;
    float reach = bulk->reach + pc_vec2_length(bulk->offset);
    for (size_t i = 0; i < scene->filled.count && form != PC_FLOAT_NEVER; i++) {
        const pc_element_record *basin = scene->filled.items[i];
        pc_liquid_surface surface = pc_basin_surface(basin);
        if (at.x + reach < surface.left || at.x - reach > surface.right || at.y + reach < surface.bottom) continue;
        pc_floater body = floater_in(&basin->desc.basin.liquid, whole, scene->desc.gravity);
        pc_buoyant_force lift;
        float inertia = bulk->inertia;
        if (form == PC_FLOAT_BY_BOX) {
            lift = pc_buoyancy_of_box(&surface, &body, half);
            inertia = bulk->mass * pc_vec2_dot(half, half) / 3; // The box's, for which its drag is stable.
        } else {
            lift = force_by_area(&surface, body, whole, reach);
        }
        if (lift.submerged == 0) continue;
        pc_link_accelerate(whole, lift.force.x * PC_STEP / bulk->mass, lift.force.y * PC_STEP / bulk->mass,
                           lift.torque * PC_STEP / inertia);
    }
}
