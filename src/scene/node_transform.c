// Where nodes are, and what else they inherit.
#include "scene/scene.h"

void pc_node_mark_changed(pc_node_record *node) {
    pc_scene_record *scene = node->scene;
    node->changed_at = ++scene->clock;
    if (node->link_to_changed) return;
    node->next_changed = scene->changed;
    if (scene->changed) scene->changed->link_to_changed = &node->next_changed;
    node->link_to_changed = &scene->changed;
    scene->changed = node;
}

void pc_node_unlist_changed(pc_node_record *node) {
    if (!node->link_to_changed) return;
    *node->link_to_changed = node->next_changed;
    if (node->next_changed) node->next_changed->link_to_changed = node->link_to_changed;
    node->link_to_changed = NULL;
}

// The parent must be current.
static void inherit(pc_node_record *node) {
    const pc_node_record *parent = node->parent;
    uint64_t version = parent && parent->version > node->changed_at ? parent->version : node->changed_at;
    node->checked_at = node->scene->clock;
    if (version == node->version) return;
    node->version = version;
    node->world = parent ? pc_mat4_multiply(&parent->world, &node->local) : node->local;
    node->shown = node->visible && (!parent || parent->shown);
    node->casts_shadow = !node->casts_no_shadow && (!parent || parent->casts_shadow);
    node->layers = node->own_layers | (parent ? parent->layers : 0);
}

void pc_node_refresh(pc_node_record *node) {
    pc_node_record *highest = NULL;
    for (; node && node->checked_at != node->scene->clock; node = node->parent) {
        node->way_down = highest;
        highest = node;
    }
    for (node = highest; node; node = node->way_down) inherit(node);
}

bool pc_node_world_matrix(pc_engine *engine, pc_node node, pc_mat4 *out, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (record) pc_node_refresh(record);
    *out = record ? record->world : pc_mat4_identity();
    return record;
}

bool pc_mat4_same(const pc_mat4 *a, const pc_mat4 *b) {
    for (int i = 0; i < 16; i++)
        if (a->m[i] != b->m[i]) return false;
    return true;
}

bool pc_check_affine(const pc_mat4 *matrix, pc_error *err) {
    const float *m = matrix->m;
    for (int i = 0; i < 16; i++)
        if (!isfinite(m[i])) return pc_fail(err, PC_ERROR_ARGUMENT, "matrix element %d is not finite", i);
    if (m[3] == 0 && m[7] == 0 && m[11] == 0 && m[15] == 1) return true;
    return pc_fail(err, PC_ERROR_ARGUMENT, "matrix has a last row of %g, %g, %g, %g; it must be 0, 0, 0, 1", m[3], m[7],
                   m[11], m[15]);
}

// A game may set every node on every frame. What is kept for those that stand still, such as poses and shadows, lasts.
static void set_local(pc_node_record *node, pc_mat4 local) {
    if (pc_mat4_same(&node->local, &local)) return;
    node->local = local;
    pc_node_mark_changed(node);
}

bool pc_node_set_transform(pc_engine *engine, pc_node node, pc_transform transform, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record) return false;
    if (!pc_vec3_is_finite(transform.translation) || !pc_vec3_is_finite(transform.scale))
        return pc_fail(err, PC_ERROR_ARGUMENT, "node translation or scale is not finite");
    // Rotations that are multiplied frame after frame drift from length 1, which would scale the node.
    pc_quat *q = &transform.rotation;
    float length = sqrtf(q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w);
    if (!(length > 0) || isinf(length))
        return pc_fail(err, PC_ERROR_ARGUMENT, "node rotation has length %g; it must have length 1", length);
    *q = (pc_quat){q->x / length, q->y / length, q->z / length, q->w / length};
    record->transform = transform;
    set_local(record, pc_transform_matrix(transform));
    return true;
}

bool pc_node_set_matrix(pc_engine *engine, pc_node node, const pc_mat4 *matrix, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record || !pc_check_affine(matrix, err)) return false;
    record->transform = pc_transform_identity();
    set_local(record, *matrix);
    return true;
}

bool pc_node_set_visible(pc_engine *engine, pc_node node, bool visible, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (record && record->visible != visible) {
        record->visible = visible;
        pc_node_mark_changed(record);
    }
    return record;
}

bool pc_node_set_casts_shadow(pc_engine *engine, pc_node node, bool casts, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (record && record->casts_no_shadow == casts) {
        record->casts_no_shadow = !casts;
        pc_node_mark_changed(record);
    }
    return record;
}

bool pc_node_set_layers(pc_engine *engine, pc_node node, uint32_t layers, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (record && record->own_layers != layers) {
        record->own_layers = layers;
        pc_node_mark_changed(record);
    }
    return record;
}
