// The order in which elements cover each other.
#include "side/draw/picture.h"

#include <string.h>

// Whatever stands on the ground or on something flat must cover it, so that layer goes at its farthest edge.
static float ground_layer_depth(const pc_side_moment *moment) {
    float depth = 0;
    for (const pc_posed_element *e = moment->elements; e < moment->elements + moment->element_count; e++) {
        for (int corner = 0; e->flat && corner < 4; corner++) {
            pc_vec2 local = pc_box_corner(pc_outline_box(&e->outline), corner);
            depth = pc_min(depth, e->depth - pc_affine_point(&e->transform, local).y / moment->desc.ground.extent);
        }
    }
    return depth;
}

// A merge sort, since ties must keep their order and qsort() may allocate.
static void sort_by_depth(pc_turn *turns, pc_turn *spare, uint32_t count) {
    if (count < 2) return;
    uint32_t half = count / 2;
    sort_by_depth(turns, spare, half);
    sort_by_depth(turns + half, spare, count - half);
    if (turns[half - 1].depth <= turns[half].depth) return;
    memcpy(spare, turns, half * sizeof *turns);
    for (uint32_t left = 0, right = half, next = 0; left < half;)
        turns[next++] = right < count && turns[right].depth < spare[left].depth ? turns[right++] : spare[left++];
}

// At one depth, each of these covers those before it.
enum { LYING, WATER, STANDING, LAYERS };

static int layer_of(const pc_posed_element *element) {
    return !element->flat ? STANDING : element->desc->water.enabled ? WATER : LYING;
}

bool pc_order_elements(pc_picture *picture, pc_error *err) {
    const pc_side_moment *moment = &picture->moment;
    pc_turn *turns =
        pc_arena_allocate(pc_picture_arena(picture), 2 * ((size_t)moment->element_count + 1), sizeof *turns, err);
    if (!turns) return false;
    float ground_depth = ground_layer_depth(moment);
    uint32_t count = 0;
    if (moment->desc.ground.present) turns[count++] = (pc_turn){NULL, ground_depth};
    for (int layer = 0; layer < LAYERS; layer++)
        for (const pc_posed_element *e = moment->elements; e < moment->elements + moment->element_count; e++)
            if (layer_of(e) == layer) turns[count++] = (pc_turn){e, e->flat ? ground_depth : e->depth};
    sort_by_depth(turns, turns + count, count);
    picture->turns = turns;
    picture->turn_count = count;
    return true;
}

float pc_depth_z(const pc_picture *picture, float depth) {
    uint32_t behind = 0;
    for (uint32_t end = picture->turn_count; behind < end;) {
        uint32_t middle = (behind + end) / 2;
        if (picture->turns[middle].depth <= depth)
            behind = middle + 1;
        else
            end = middle;
    }
    return pc_turn_z(picture, (float)behind - 0.5f);
}
