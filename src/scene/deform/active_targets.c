// From weights to the short lists of targets that move anything.
#include "scene/deform/deformation.h"

#include <stdio.h>
#include <string.h>

static const float *weights_at(const pc_node_record *node, size_t place) {
    const pc_morph *morph = &node->deformation->morph;
    if (!morph->lists_are_per_instance) return morph->weights.items;
    size_t instance = pc_instance_number(node->instances, place);
    bool has_own = instance < morph->has_own.count && morph->has_own.items[instance];
    return has_own ? &morph->instance_weights.items[instance * morph->weights.count] : morph->weights.items;
}

static uint32_t count_active(const float *weights, size_t count) {
    uint32_t active = 0;
    for (size_t i = 0; i < count; i++) active += weights[i] != 0;
    return active;
}

// Of equally weak ones, the last.
static uint32_t find_weakest(const pc_active_target *list, uint32_t length) {
    uint32_t weakest = 0;
    for (uint32_t i = 1; i < length; i++)
        if (fabsf(list[i].weight) <= fabsf(list[weakest].weight)) weakest = i;
    return weakest;
}

// The list stays in the order of the targets, so that a sum does not depend on their strengths.
static void list_strongest(const float *weights, size_t count, pc_active_target *list, uint32_t length) {
    uint32_t used = 0;
    for (size_t target = 0; target < count; target++) {
        if (weights[target] == 0) continue;
        if (used == length) {
            uint32_t weakest = find_weakest(list, length);
            if (fabsf(weights[target]) <= fabsf(list[weakest].weight)) continue;
            memmove(&list[weakest], &list[weakest + 1], (--used - weakest) * sizeof *list);
        }
        list[used++] = (pc_active_target){.target = (float)target, .weight = weights[target]};
    }
    while (used < length) list[used++] = (pc_active_target){0};
}

static void warn_of_left_out(const pc_engine *engine, const pc_node_record *node, size_t place) {
    enum { LIST_ROOM = 800, NAME_ROOM = 64 }; // What a warning has space for.
    const pc_morph *morph = &node->deformation->morph;
    const float *weights = weights_at(node, place);
    const pc_active_target *kept = pc_morph_list(morph, place), *end = kept + morph->list_length;
    char list[LIST_ROOM + 2 * NAME_ROOM] = "", name[NAME_ROOM];
    size_t length = 0, unnamed = 0;
    for (uint32_t target = 0; target < morph->weights.count; target++) {
        if (kept < end && kept->target == (float)target) {
            kept++;
        } else if (weights[target] != 0 && length >= LIST_ROOM) {
            unnamed++;
        } else if (weights[target] != 0) {
            pc_name_target(engine, node, target, name, sizeof name);
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s", length ? ", " : "", name);
        }
    }
    if (unnamed) snprintf(list + length, sizeof list - length, " and %zu more", unnamed);
    snprintf(name, sizeof name, node->name ? "node \"%.40s\"" : "a node with no name", node->name);
    pc_warn(&engine->context.warnings, "%s has %u active morph targets, over the limit of %d; left out: %s", name,
            count_active(weights, morph->weights.count), PC_MAX_ACTIVE_TARGETS, list);
}

static bool any_has_own(const pc_morph *morph) {
    for (size_t i = 0; i < morph->has_own.count; i++)
        if (morph->has_own.items[i]) return true;
    return false;
}

bool pc_list_active_targets(pc_engine *engine, pc_node_record *node, pc_error *err) {
    pc_morph *morph = &node->deformation->morph;
    if (!morph->lists_are_stale) return true;
    morph->list_length = 0;
    morph->lists_are_per_instance = any_has_own(morph);
    size_t list_count = morph->lists_are_per_instance ? node->instances->matrices.count : 1, busiest = 0;
    uint32_t most = 0;
    for (size_t place = 0; place < list_count; place++) {
        uint32_t active = count_active(weights_at(node, place), morph->weights.count);
        if (active > most) busiest = place;
        most = pc_max_u32(most, active);
    }
    // Room for every target, so that no later expression allocates.
    size_t room = list_count * pc_min_u32((uint32_t)morph->weights.count, PC_MAX_ACTIVE_TARGETS);
    if (!pc_array_reserve(&engine->context.allocator, &morph->lists, room, err)) return false;
    uint32_t length = morph->list_length = pc_min_u32(most, PC_MAX_ACTIVE_TARGETS);
    morph->lists.count = list_count * length;
    for (size_t place = 0; length && place < list_count; place++)
        list_strongest(weights_at(node, place), morph->weights.count, &morph->lists.items[place * length], length);
    if (most > length && !morph->has_warned) warn_of_left_out(engine, node, busiest);
    morph->has_warned |= most > length;
    morph->lists_are_stale = false;
    morph->version = node->changed_at;
    return true;
}
