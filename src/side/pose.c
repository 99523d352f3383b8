// Where elements are and what they inherit. The whole tree is walked only when its shape or a role changes.
#include "side/scene.h"

// What an element with no parent inherits from.
static const pc_element_record ROOT = {
    .placement.transform = {.x = {1, 0}, .y = {0, 1}}, .shown = true, .base = PC_AUTO, .mirror_tint = {1, 1, 1, 1}};

static pc_affine local_transform(const pc_element_desc *desc) {
    pc_vec2 x = desc->rotation == 0 ? (pc_vec2){1, 0} : pc_vec2_at_angle(desc->rotation);
    pc_affine local = {pc_vec2_scale(x, desc->scale.x), pc_vec2_scale(pc_vec2_left(x), desc->scale.y), desc->position};
    if (desc->facing == PC_FACING_LEFT) { // After turning, so that what leans forwards still does.
        local.x.x = -local.x.x;
        local.y.x = -local.y.x;
    }
    return local;
}

static void pose(pc_element_record *element) {
    const pc_element_record *parent = element->parent ? element->parent : &ROOT;
    const pc_element_desc *desc = &element->desc;
    uint64_t next_step = element->scene->steps + 1;
    if (element->moved_for != next_step) element->before = element->placement;
    element->moved_for = next_step;
    element->is_queued = false;

    pc_affine local = local_transform(desc);
    bool pinned = parent->placement.pinned || desc->pinned;
    bool lies = parent->placement.flat || desc->flat || desc->water.enabled;
    element->placement = (pc_placement){.transform = pc_affine_multiply(&parent->placement.transform, &local),
                                        .depth = parent->placement.depth + desc->depth,
                                        .flat = lies && !pinned && element->scene->desc.ground.present,
                                        .pinned = pinned};

    element->seen = desc->seen == PC_SEEN_EVERYWHERE ? parent->seen : desc->seen;
    bool shown =
        parent->shown && desc->visible && (parent->seen == PC_SEEN_EVERYWHERE || parent->seen == element->seen);
    if (shown && !element->shown) element->shown_for = next_step;
    element->shown = shown;

    element->mirror_tint = pc_rgba_multiply(parent->mirror_tint, desc->reflection.tint);
    element->reflectable = parent->reflectable || desc->reflection.enabled;
    element->base = desc->reflection.base == PC_AUTO ? parent->base : desc->reflection.base;
}

static void enlist(pc_element_list *list, pc_element_record *element) { list->items[list->count++] = element; }

static void pose_and_list_all(pc_side_record *scene) {
    for (size_t i = 0; i < PC_ELEMENT_LISTS; i++) pc_side_list(scene, i)->count = 0;
    for (pc_element_record *element = scene->roots.first; element; element = pc_element_walk(NULL, element)) {
        const pc_element_desc *desc = &element->desc;
        pose(element);
        if (!element->shown) continue;
        enlist(&scene->shown, element);
        if (desc->light.kind != PC_LAMP_NONE) enlist(&scene->lamps, element);
        if (desc->catcher.enabled || desc->water.enabled || desc->basin.enabled) enlist(&scene->catching, element);
        if (pc_element_is_wettable(desc)) enlist(&scene->wettable, element);
        if (desc->blocker.enabled) enlist(&scene->blocking, element);
        if (desc->basin.enabled) enlist(&scene->filled, element);
        if (pc_element_swims(desc)) enlist(&scene->swimming, element);
        if (desc->emitter.enabled) enlist(&scene->emitting, element);
        scene->has_fresh |= element->is_fresh;
    }
}

static void pose_moved(pc_side_record *scene) {
    for (size_t i = 0; i < scene->moved.count; i++) {
        pc_element_record *top = scene->moved.items[i];
        if (!top->is_queued) continue; // It was posed with one above it.
        for (pc_element_record *element = top; element; element = pc_element_walk(top, element)) pose(element);
    }
}

void pc_side_pose(pc_side_record *scene) {
    if (scene->lists_are_stale)
        pose_and_list_all(scene);
    else
        pose_moved(scene);
    scene->lists_are_stale = false;
    scene->moved.count = 0;
}

// Mixes lengths too, or a fast turn would cut its corner and shrink.
static pc_vec2 mix_axis(pc_vec2 a, pc_vec2 b, float t) {
    pc_vec2 axis = pc_vec2_mix(a, b, t);
    float length = pc_vec2_length(axis);
    return length > 0 ? pc_vec2_scale(axis, pc_mix(pc_vec2_length(a), pc_vec2_length(b), t) / length) : axis;
}

pc_placement pc_element_placement(const pc_element_record *element, float blend) {
    const pc_placement *before = &element->before;
    pc_placement now = element->placement;
    if (blend == 1 || element->moved_for != element->scene->steps || element->shown_for == element->moved_for
        || before->flat != now.flat || before->pinned != now.pinned
        || pc_affine_mirrors(&before->transform) != pc_affine_mirrors(&now.transform))
        return now;
    now.transform = (pc_affine){mix_axis(before->transform.x, now.transform.x, blend),
                                mix_axis(before->transform.y, now.transform.y, blend),
                                pc_vec2_mix(before->transform.origin, now.transform.origin, blend)};
    now.depth = pc_mix(before->depth, now.depth, blend);
    return now;
}

pc_vec3 pc_placement_point(const pc_placement *placement, const pc_ground *ground, const pc_side_camera *camera,
                           pc_vec2 point) {
    pc_vec2 place = pc_affine_point(&placement->transform, point);
    float z = placement->depth * ground->extent;
    if (placement->pinned) {
        pc_vec2 in_picture = pc_vec2_add(camera->center, pc_vec2_scale(place, camera->height));
        place = pc_ground_unproject(ground, camera->center.x, in_picture, placement->depth);
    }
    return placement->flat ? (pc_vec3){place.x, 0, z - place.y} : (pc_vec3){place.x, place.y, z};
}

pc_bounds pc_element_bounds(const pc_element_record *element) {
    const pc_side_desc *side = &element->scene->desc;
    pc_bounds bounds = pc_bounds_empty();
    for (int i = 0; i < 4; i++) {
        pc_vec2 corner = pc_box_corner(pc_outline_box(&element->outline), i);
        bounds = pc_bounds_with(bounds, pc_placement_point(&element->placement, &side->ground, &side->camera, corner));
    }
    return bounds;
}
