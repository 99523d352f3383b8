// Which elements are bodies, and which are parts of which.
#include "side/body/bodies.h"

static bool has_same_build(const pc_body *a, const pc_body *b) {
    return a->kind == b->kind && a->density == b->density && a->friction == b->friction && a->bounce == b->bounce
           && a->sensor == b->sensor && a->one_way == b->one_way && a->upright == b->upright && a->fast == b->fast
           && a->layers == b->layers && a->meets == b->meets && a->gravity_scale == b->gravity_scale
           && a->air_drag == b->air_drag;
}

void pc_link_accelerate(pc_body_link *link, double x, double y, double spin) {
    x += link->velocity.x;
    y += link->velocity.y;
    spin += link->spin;
    double speed = sqrt(x * x + y * y), kept = speed > PC_TOP_SPEED ? PC_TOP_SPEED / speed : 1;
    link->velocity = (pc_vec2){(float)(x * kept), (float)(y * kept)};
    link->spin = (float)(fabs(spin) > PC_TOP_SPIN ? copysign(PC_TOP_SPIN, spin) : spin);
}

void pc_link_set_velocity(pc_body_link *link, pc_vec2 velocity, float spin) {
    link->velocity = (pc_vec2){0, 0};
    link->spin = 0;
    pc_link_accelerate(link, velocity.x, velocity.y, spin);
}

void pc_body_note_change(pc_element_record *element, const pc_element_desc *desc) {
    const pc_element_desc *old = &element->desc;
    const pc_body *had = &old->body, *has = &desc->body;
    pc_side_record *scene = element->scene;
    pc_body_link *link = element->roles.body;
    if (had->kind != has->kind || old->visible != desc->visible || old->seen != desc->seen
        || !pc_element_is(old->parent, desc->parent))
        scene->links_are_stale = true;
    scene->wants_bodies |= has->kind != PC_BODY_NONE;
    if (!link) return;
    if (had->collider != has->collider) link->figure_version = 0;
    scene->links_are_stale |= link->figure_version != element->roles.shape_version + 1;
    if (!has_same_build(had, has)) link->build = 0;
    if (had->kind != has->kind || had->velocity.x != has->velocity.x || had->velocity.y != has->velocity.y
        || had->spin != has->spin)
        pc_link_set_velocity(link, has->velocity, has->spin);
}

// ---- Ending

static void leave_solver(const pc_bodies *bodies, pc_body_link *link) {
    if (link->solid) bodies->solver->remove(link->solid);
    link->solid = NULL;
}

void pc_body_release(pc_engine *engine, pc_element_record *element) {
    pc_body_link *link = element->roles.body;
    if (!link) return;
    leave_solver(element->scene->bodies, link);
    pc_release(&engine->context.allocator, link->figure.runs.items);
    pc_release(&engine->context.allocator, link);
    element->roles.body = NULL;
    element->scene->links_are_stale = true;
}

void pc_bodies_release(pc_engine *engine, pc_side_record *scene) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_bodies *bodies = scene->bodies;
    if (!bodies) return;
    bodies->solver->end(bodies->world);
    pc_release(allocator, bodies->world);
    pc_release(allocator, bodies->links.items);
    pc_release(allocator, bodies->touches.items);
    pc_release(allocator, bodies->spare.items);
    pc_release(allocator, bodies->corners.items);
    pc_release(allocator, bodies);
}

// A hidden element keeps its link, so that showing it again allocates nothing.
void pc_bodies_sweep(pc_side_record *scene) {
    if (!scene->bodies->needs_sweep) return;
    scene->bodies->needs_sweep = false;
    for (pc_element_record *element = scene->roots.first; element; element = pc_element_walk(NULL, element)) {
        pc_body_link *link = element->roles.body;
        const pc_body *desc = &element->desc.body;
        if (!link || (element->shown && desc->kind != PC_BODY_NONE && desc->kind != PC_BODY_PART)) continue;
        leave_solver(scene->bodies, link);
        pc_link_set_velocity(link, desc->velocity, desc->spin);
        link->ground = (pc_element){0};
    }
}

// ---- Starting

static bool start(const pc_allocator *allocator, pc_side_record *scene, pc_error *err) {
    const pc_solver *solver = pc_solver_get();
    pc_bodies *bodies = pc_allocate(allocator, 1, sizeof *bodies, err);
    void *memory = bodies ? pc_allocate(allocator, 1, solver->world_size, err) : NULL;
    if (!memory) {
        pc_release(allocator, bodies);
        return false;
    }
    *bodies = (pc_bodies){.solver = solver, .world = solver->start(memory)};
    scene->bodies = bodies;
    return true;
}

static bool join_whole(pc_body_link *part, pc_error *err) {
    const pc_element_record *above = part->element->parent;
    while (above && above->desc.body.kind == PC_BODY_NONE) above = above->parent;
    if (!above) {
        pc_error_set(err, PC_ERROR_ARGUMENT, "it is a part, so it needs a body above it");
        return pc_body_blame(part->element, err);
    }
    part->whole = above->roles.body->whole;
    part->next_part = part->whole->next_part;
    part->whole->next_part = part;
    return true;
}

static bool enlist(const pc_allocator *allocator, pc_bodies *bodies, pc_element_record *element, pc_error *err) {
    const pc_body *desc = &element->desc.body;
    pc_body_link *link = element->roles.body;
    if (!link) {
        link = element->roles.body = pc_allocate_zeroed(allocator, 1, sizeof *link, err);
        if (!link) return false;
        link->element = element;
        pc_link_set_velocity(link, desc->velocity, desc->spin);
    }
    link->whole = link;
    link->next_part = NULL;
    return pc_figure_trace(allocator, link, err) && (desc->kind != PC_BODY_PART || join_whole(link, err))
           && pc_array_push(allocator, &bodies->links, link, err);
}

bool pc_bodies_settle(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    if (!scene->wants_bodies) return true;
    if (!scene->bodies && !start(allocator, scene, err)) return false;
    pc_side_pose(scene);
    if (!scene->links_are_stale) return true;
    scene->bodies->links.count = 0;
    scene->bodies->needs_sweep = true;
    for (size_t i = 0; i < scene->shown.count; i++) {
        pc_element_record *element = scene->shown.items[i];
        if (element->desc.body.kind != PC_BODY_NONE && !enlist(allocator, scene->bodies, element, err)) return false;
    }
    scene->links_are_stale = false;
    return true;
}
