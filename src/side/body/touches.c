// From the solver's contacts between pieces to events between elements. The events come from comparing two sorted
// lists, so their order is that in which the elements were made, and rebuilding a body raises none.
#include "side/body/bodies.h"

#include <stdlib.h>

static const float STEEPEST_GROUND = 0.6428f; // The cosine of 50 degrees.
static const float TAKE_OFF_SPEED = 1; // A body that leaves faster than this has jumped, though it still touches.

static pc_vec2 velocity_at(const pc_motion *motion, pc_vec2 point) {
    pc_vec2 arm = pc_vec2_subtract(point, motion->center);
    return pc_vec2_add(motion->velocity, pc_vec2_scale(pc_vec2_left(arm), motion->spin));
}

static pc_vec2 middle_of(const pc_body_link *link) {
    return pc_affine_point(pc_link_transform(link), link->figure.spread.center);
}

static float area_of(const pc_body_link *link) {
    return link->figure.spread.area * fabsf(pc_affine_determinant(&link->in_body));
}

// The most level contact counts. `up` points from `under` to `link`.
static void stand(const pc_body_link *link, const pc_body_link *under, pc_vec2 point, pc_vec2 up) {
    pc_body_link *whole = link->whole;
    if (up.y < STEEPEST_GROUND || (whole->ground.generation && up.y <= whole->ground_upness)) return;
    pc_vec2 velocity = velocity_at(&under->whole->motion, point);
    if (pc_vec2_dot(pc_vec2_subtract(velocity_at(&whole->motion, point), velocity), up) > TAKE_OFF_SPEED) return;
    whole->ground = under->element->handle;
    whole->ground_velocity = velocity;
    whole->ground_upness = up.y;
}

static void gather(void *user, const pc_solver_contact *contact) {
    pc_touch_list *touches = user;
    bool is_swapped = contact->a->element->serial > contact->b->element->serial;
    const pc_body_link *elder = is_swapped ? contact->b : contact->a, *younger = is_swapped ? contact->a : contact->b;
    pc_vec2 point = contact->point, normal = pc_vec2_scale(contact->normal, is_swapped ? 1 : -1);
    if (contact->is_solid) {
        stand(elder, younger, point, normal);
        stand(younger, elder, point, pc_vec2_scale(normal, -1));
    } else {
        point = middle_of(area_of(elder) < area_of(younger) ? elder : younger);
        normal = pc_vec2_unit(pc_vec2_subtract(middle_of(elder), middle_of(younger)));
    }
    pc_vec2 closing =
        pc_vec2_subtract(velocity_at(&younger->whole->before, point), velocity_at(&elder->whole->before, point));
    float speed = contact->is_solid ? pc_max(pc_vec2_dot(closing, normal), 0) : pc_vec2_length(closing);
    touches->items[touches->count] = (pc_touch){
        {elder->element->serial, younger->element->serial},
        touches->count,
        {.element = elder->element->handle,
         .other = younger->element->handle,
         .point = point,
         .normal = normal,
         .speed = speed},
    };
    touches->count++;
}

static int compare_pairs(const pc_touch *a, const pc_touch *b) {
    int which = a->serials[0] == b->serials[0];
    return (a->serials[which] > b->serials[which]) - (a->serials[which] < b->serials[which]);
}

// The hardest of a pair's contacts comes first.
static int compare(const void *first, const void *second) {
    const pc_touch *a = first, *b = second;
    int order = compare_pairs(a, b);
    if (order) return order;
    if (a->event.speed != b->event.speed) return a->event.speed > b->event.speed ? -1 : 1;
    return (a->found > b->found) - (a->found < b->found);
}

static void keep_one_of_each_pair(pc_touch_list *list) {
    size_t kept = 0;
    if (list->count > 1) qsort(list->items, list->count, sizeof *list->items, compare);
    for (size_t i = 0; i < list->count; i++)
        if (!kept || compare_pairs(&list->items[kept - 1], &list->items[i])) list->items[kept++] = list->items[i];
    list->count = kept;
}

static bool report_both(pc_engine *engine, pc_side_record *scene, pc_side_event event, pc_side_event_kind kind,
                        pc_error *err) {
    event.kind = kind;
    if (kind == PC_SIDE_EVENT_PART) event.speed = 0;
    pc_side_event mirrored = event;
    mirrored.element = event.other;
    mirrored.other = event.element;
    mirrored.normal = pc_vec2_scale(event.normal, -1);
    return pc_side_report(engine, scene, &event, err) && pc_side_report(engine, scene, &mirrored, err);
}

bool pc_bodies_report(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    pc_bodies *bodies = scene->bodies;
    pc_touch_list *now = &bodies->spare, *before = &bodies->touches;
    now->count = 0;
    if (!pc_array_reserve(&engine->context.allocator, now, bodies->solver->count_contacts(bodies->world), err))
        return false;
    bodies->solver->visit_contacts(bodies->world, gather, now);
    keep_one_of_each_pair(now);
    for (size_t i = 0, k = 0; i < now->count || k < before->count;) {
        int order = i == now->count ? 1 : k == before->count ? -1 : compare_pairs(&now->items[i], &before->items[k]);
        if (order < 0 && !report_both(engine, scene, now->items[i].event, PC_SIDE_EVENT_TOUCH, err)) return false;
        if (order > 0 && !report_both(engine, scene, before->items[k].event, PC_SIDE_EVENT_PART, err)) return false;
        i += order <= 0;
        k += order >= 0;
    }
    pc_touch_list latest = *now;
    bodies->spare = *before;
    bodies->touches = latest;
    return true;
}
