// The morph weights of nodes and of their instances.
#include "scene/deform/deformation.h"

#include <stdio.h>
#include <string.h>

// The mesh that gives a target its name and its weight at rest: the first of the node's that has it.
static const pc_mesh_motion *target_owner(const pc_engine *engine, const pc_node_record *node, uint32_t target) {
    for (uint32_t i = 0; i < node->part_count; i++) {
        const pc_mesh_record *mesh = pc_mesh_find(engine, node->parts[i].mesh, NULL);
        if (mesh && target < mesh->motion.targets.count) return &mesh->motion;
    }
    return NULL;
}

static const char *name_in(const pc_mesh_motion *motion, uint32_t target) {
    return motion ? &motion->names.items[motion->targets.items[target].name] : "";
}

void pc_name_target(const pc_engine *engine, const pc_node_record *node, uint32_t target, char *text, size_t size) {
    const char *name = name_in(target_owner(engine, node, target), target);
    if (*name)
        snprintf(text, size, "\"%s\"", name);
    else
        snprintf(text, size, "%u", target);
}

static void mark_stale(pc_node_record *node) {
    node->deformation->morph.lists_are_stale = true;
    pc_node_mark_changed(node);
}

static uint32_t weight_count(const pc_node_record *node) {
    return node->deformation ? (uint32_t)node->deformation->morph.weights.count : 0;
}

bool pc_node_fit_weights(pc_engine *engine, pc_node_record *node, bool afresh, pc_error *err) {
    uint32_t count = 0, old_count = weight_count(node);
    for (const pc_mesh_motion *owner; (owner = target_owner(engine, node, count));)
        count = (uint32_t)owner->targets.count;
    if (count == old_count && !(afresh && count)) return true;
    if (!pc_deformation_of(engine, node, err)) return false;
    pc_morph *morph = &node->deformation->morph;
    mark_stale(node);
    morph->has_own.count = 0;
    if (afresh) morph->weights.count = 0;
    if (!pc_array_reserve(&engine->context.allocator, &morph->weights, count, err)) return false;
    for (uint32_t i = (uint32_t)morph->weights.count; i < count; i++)
        morph->weights.items[i] = target_owner(engine, node, i)->targets.items[i].rest_weight;
    morph->weights.count = count;
    return true;
}

// A mesh may have been updated since the node last looked.
static pc_node_record *find_fitted(pc_engine *engine, pc_node node, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    return record && pc_node_fit_weights(engine, record, false, err) ? record : NULL;
}

static bool check_weights(const float *weights, size_t count, pc_error *err) {
    if (count && !weights) return pc_fail(err, PC_ERROR_ARGUMENT, "%zu weights are counted but none given", count);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(weights[i]))
            return pc_fail(err, PC_ERROR_ARGUMENT, "morph weight is %g; it must be finite", weights[i]);
    return true;
}

// Tells whether any differed.
static bool copy_weights(float *to, const float *from, size_t count) {
    bool differs = false;
    for (size_t i = 0; i < count; i++) differs |= to[i] != from[i];
    if (differs) memmove(to, from, count * sizeof *to); // They may be the node's own.
    return differs;
}

static bool set_range(pc_node_record *node, uint32_t first, const float *weights, uint32_t count, pc_error *err) {
    if (!check_weights(weights, count, err)) return false;
    if (count && copy_weights(&node->deformation->morph.weights.items[first], weights, count)) mark_stale(node);
    return true;
}

bool pc_node_set_weights(pc_engine *engine, pc_node node, const float *weights, uint32_t count, pc_error *err) {
    pc_node_record *record = find_fitted(engine, node, err);
    if (record && count > weight_count(record))
        return pc_fail(err, PC_ERROR_ARGUMENT, "there are %u weights, but the node has %u morph targets", count,
                       weight_count(record));
    return record && set_range(record, 0, weights, count, err);
}

bool pc_node_set_weight(pc_engine *engine, pc_node node, uint32_t target, float weight, pc_error *err) {
    pc_node_record *record = find_fitted(engine, node, err);
    if (record && target >= weight_count(record))
        return pc_fail(err, PC_ERROR_ARGUMENT, "there is no morph target %u; the node has %u", target,
                       weight_count(record));
    return record && set_range(record, target, &weight, 1, err);
}

static bool fail_with_names(const pc_engine *engine, const pc_node_record *node, const char *wanted, pc_error *err) {
    char list[sizeof err->message] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < weight_count(node) && length < sizeof list; i++) {
        const char *name = name_in(target_owner(engine, node, i), i);
        if (*name)
            length += (size_t)snprintf(list + length, sizeof list - length, "%s\"%s\"", length ? ", " : "", name);
    }
    return pc_fail(err, PC_ERROR_ARGUMENT, "no morph target is named \"%s\"; the node has %s", wanted,
                   length ? list : "none with a name");
}

bool pc_node_set_named_weight(pc_engine *engine, pc_node node, const char *target, float weight, pc_error *err) {
    pc_node_record *record = find_fitted(engine, node, err);
    if (!record) return false;
    if (!target || !*target) return pc_fail(err, PC_ERROR_ARGUMENT, "the name of a morph target is missing");
    for (uint32_t part = 0; part < record->part_count; part++) {
        const pc_mesh_record *mesh = pc_mesh_find(engine, record->parts[part].mesh, NULL);
        for (uint32_t i = 0; mesh && i < mesh->motion.targets.count; i++)
            if (strcmp(name_in(&mesh->motion, i), target) == 0) return set_range(record, i, &weight, 1, err);
    }
    return fail_with_names(engine, record, target, err);
}

bool pc_node_get_weights(pc_engine *engine, pc_node node, const float **out, uint32_t *count, pc_error *err) {
    const pc_node_record *record = find_fitted(engine, node, err);
    *count = record ? weight_count(record) : 0;
    *out = *count ? record->deformation->morph.weights.items : NULL;
    return record;
}

// ---- Instances

static size_t instance_count(const pc_node_record *node) {
    return pc_node_instances(node) ? node->instances->matrices.count : 0;
}

void pc_node_fit_instance_weights(pc_node_record *node) {
    if (!node->deformation || !node->deformation->morph.has_own.count) return;
    pc_morph *morph = &node->deformation->morph;
    if (morph->has_own.count > instance_count(node)) morph->has_own.count = instance_count(node);
    morph->lists_are_stale = true;
}

static bool reserve_instances(const pc_allocator *allocator, pc_morph *morph, size_t count, pc_error *err) {
    if (!pc_array_reserve(allocator, &morph->has_own, count, err)
        || !pc_array_reserve(allocator, &morph->instance_weights, count * morph->weights.count, err))
        return false;
    while (morph->has_own.count < count) morph->has_own.items[morph->has_own.count++] = false;
    return true;
}

static bool set_instance(pc_morph *morph, size_t instance, const float *weights) {
    if (instance >= morph->has_own.count) return false;
    bool had_own = morph->has_own.items[instance];
    morph->has_own.items[instance] = weights;
    if (!weights) return had_own;
    float *own = &morph->instance_weights.items[instance * morph->weights.count];
    if (had_own) return copy_weights(own, weights, morph->weights.count);
    memcpy(own, weights, morph->weights.count * sizeof *own);
    return true;
}

bool pc_node_set_instance_weights(pc_engine *engine, pc_node node, uint32_t first, uint32_t count, const float *weights,
                                  pc_error *err) {
    pc_node_record *record = find_fitted(engine, node, err);
    if (!record) return false;
    size_t each = weight_count(record), instances = instance_count(record);
    if (first > instances || count > instances - first)
        return pc_fail(err, PC_ERROR_ARGUMENT, "weights are for %u instances from %u on, but the node has %zu", count,
                       first, instances);
    if (!each) return !weights || pc_fail(err, PC_ERROR_ARGUMENT, "the node has no morph targets to give weights to");
    pc_morph *morph = &record->deformation->morph;
    if (weights
        && (!check_weights(weights, count * each, err)
            || !reserve_instances(&engine->context.allocator, morph, instances, err)))
        return false;
    bool changed = false;
    for (size_t i = 0; i < count; i++) changed |= set_instance(morph, first + i, weights ? &weights[i * each] : NULL);
    if (changed) mark_stale(record);
    return true;
}
