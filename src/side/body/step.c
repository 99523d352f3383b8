// One step: from the elements to the solver, and back.
#include "side/body/bodies.h"

static const float MAX_ANGLE = 16 * PC_PI; // The solver's angles grow without end, and would lose their precision.

static void launch(const pc_side_record *scene, pc_body_link *whole) {
    const pc_body *desc = pc_link_desc(whole);
    if (desc->kind == PC_BODY_STATIC) pc_link_set_velocity(whole, (pc_vec2){0, 0}, 0);
    if (desc->kind == PC_BODY_DYNAMIC) {
        pc_body_float(scene, whole);
        if (desc->upright) whole->spin = 0;
    }
    whole->before = whole->motion;
    whole->before.velocity = pc_vec2_add(whole->velocity, whole->glide);
    whole->before.spin = whole->spin + whole->glide_spin;
    whole->glide = (pc_vec2){0, 0};
    whole->glide_spin = 0;
    // The solver keeps a body awake whose velocity is set, so it is told only of changes.
    pc_motion has = scene->bodies->solver->motion(whole->solid), *wants = &whole->before;
    if (has.velocity.x != wants->velocity.x || has.velocity.y != wants->velocity.y || has.spin != wants->spin)
        scene->bodies->solver->set_velocity(whole->solid, wants->velocity, wants->spin);
}

static pc_vec2 origin_of(const pc_body_link *whole, pc_vec2 turn) {
    return pc_vec2_subtract(whole->motion.center, pc_vec2_turn(whole->bulk.offset, turn));
}

// Sets the position and rotation that put the element where its body is, under its parent as that is now.
static void write_back(pc_body_link *whole, pc_vec2 turn, bool has_turned) {
    static const pc_affine world = {.x = {1, 0}, .y = {0, 1}};
    pc_element_record *element = whole->element;
    pc_element_desc *desc = &element->desc;
    const pc_affine *parent = element->parent ? &element->parent->placement.transform : &world;
    pc_vec2 position = pc_affine_undo_point(parent, origin_of(whole, turn));
    pc_vec2 up = pc_vec2_scale(pc_affine_undo_direction(parent, pc_vec2_left(turn)), desc->scale.y < 0 ? -1 : 1);
    if (!isfinite(position.x + position.y + up.x + up.y)) return;
    desc->position = (pc_vec2){pc_clamp(position.x, -PC_FAR, PC_FAR), pc_clamp(position.y, -PC_FAR, PC_FAR)};
    if (has_turned) desc->rotation = pc_atan2(desc->facing == PC_FACING_LEFT ? up.x : -up.x, up.y);
    pc_element_mark_moved(element);
    pc_side_pose(element->scene); // Now, for the bodies under it.
    whole->posed = *pc_link_transform(whole);
}

static void land(const pc_solver *solver, pc_body_link *whole) {
    pc_motion *motion = &whole->motion;
    *motion = solver->motion(whole->solid);
    pc_vec2 turn = pc_vec2_at_angle(motion->angle), origin = origin_of(whole, turn);
    bool is_dynamic = pc_link_desc(whole)->kind == PC_BODY_DYNAMIC;
    if (!(fabsf(origin.x) < PC_BODY_FARTHEST && fabsf(origin.y) < PC_BODY_FARTHEST)) { // It stops at the world's edge.
        *motion = (pc_motion){.center = whole->before.center, .angle = whole->before.angle};
        solver->place(whole->solid, motion->center, motion->angle);
        pc_link_set_velocity(whole, motion->velocity, 0);
        return;
    }
    if (is_dynamic) pc_link_set_velocity(whole, motion->velocity, motion->spin);
    // A dynamic body stays where it is when one above it moves. Any other is carried along at the next step.
    bool is_carried = is_dynamic && pc_link_was_moved(whole);
    bool has_turned = is_carried || (is_dynamic ? motion->angle != whole->before.angle : whole->spin != 0);
    bool has_moved = is_dynamic
                         ? motion->center.x != whole->before.center.x || motion->center.y != whole->before.center.y
                         : whole->velocity.x != 0 || whole->velocity.y != 0;
    if (has_turned || has_moved) write_back(whole, turn, has_turned);
    if (fabsf(motion->angle) <= MAX_ANGLE) return;
    motion->angle = remainderf(motion->angle, 2 * PC_PI);
    solver->place(whole->solid, motion->center, motion->angle);
}

bool pc_bodies_step(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    if (!scene->wants_bodies) return true;
    if (!pc_bodies_settle(engine, scene, err) || !pc_basins_settle(engine, scene, err)) return false;
    pc_bodies *bodies = scene->bodies;
    pc_body_link **links = bodies->links.items;
    size_t count = bodies->links.count;
    pc_bodies_sweep(scene);
    for (size_t i = 0; i < count; i++)
        if (links[i]->whole == links[i] && !pc_body_build(&engine->context.allocator, bodies, links[i], err))
            return false;
    for (size_t i = 0; i < count; i++)
        if (links[i]->solid) launch(scene, links[i]);
    bodies->solver->step(bodies->world, scene->desc.gravity);
    for (size_t i = 0; i < count; i++) {
        links[i]->ground = (pc_element){0};
        if (links[i]->solid && pc_link_desc(links[i])->kind != PC_BODY_STATIC) land(bodies->solver, links[i]);
    }
    return pc_bodies_report(engine, scene, err);
}
