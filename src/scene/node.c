// The tree of nodes.
#include "scene/scene.h"
#include "scene/world.h"

#include <string.h>

pc_node_desc pc_node_defaults(void) {
    return (pc_node_desc){.stamp = PC_STAMP, .name = "", .transform = pc_transform_identity()};
}

pc_node_record *pc_node_lookup(const pc_engine *engine, pc_node node, pc_error *err) {
    return pc_pool_find(&engine->world->nodes, node.slot, node.generation, err);
}

static const char *name_of(const pc_node_record *node) { return node->name ? node->name : ""; }
static pc_node handle_of(const pc_node_record *node) { return node ? node->handle : (pc_node){0}; }

pc_node_record *pc_node_walk(const pc_node_record *top, const pc_node_record *node, bool into_children) {
    if (into_children && node->first_child) return node->first_child;
    while (node != top && !node->next) node = node->parent;
    return node == top ? NULL : node->next;
}

static void attach(pc_node_record *node, pc_node_record *parent) {
    node->parent = parent;
    node->previous = parent->last_child;
    node->next = NULL;
    *(node->previous ? &node->previous->next : &parent->first_child) = node;
    parent->last_child = node;
}

static void detach(pc_node_record *node) {
    *(node->previous ? &node->previous->next : &node->parent->first_child) = node->next;
    *(node->next ? &node->next->previous : &node->parent->last_child) = node->previous;
}

pc_node_record *pc_node_add(pc_engine *engine, pc_scene_record *scene, pc_node_record *parent, const char *name,
                            pc_error *err) {
    char *copy = NULL;
    if (name && *name) {
        size_t size = strlen(name) + 1;
        copy = pc_allocate(&engine->context.allocator, size, 1, err);
        if (!copy) return NULL;
        memcpy(copy, name, size);
    }
    pc_node handle;
    pc_node_record *node = pc_pool_add(&engine->world->nodes, &handle.slot, &handle.generation, err);
    if (!node) {
        pc_release(&engine->context.allocator, copy);
        return NULL;
    }
    *node = (pc_node_record){
        .handle = handle,
        .scene = scene,
        .serial = ++engine->world->serial,
        .name = copy,
        .transform = pc_transform_identity(),
        .local = pc_mat4_identity(),
        .visible = true,
        .parts = &node->only_part,
        .part_capacity = 1,
        .content = pc_bounds_empty(),
    };
    if (parent) attach(node, parent);
    pc_node_mark_changed(node);
    return node;
}

static void remove_childless(pc_engine *engine, pc_node_record *node) {
    if (node->parent) detach(node);
    if (node->leaf) pc_bvh_remove(&node->scene->bvh, node->leaf);
    pc_node_unlist_changed(node);
    pc_node_release_contents(engine, node);
    pc_release(&engine->context.allocator, node->name);
    pc_pool_remove(&engine->world->nodes, node->handle.slot);
}

void pc_node_remove(pc_engine *engine, pc_node_record *top) {
    for (pc_node_record *node = top, *end = top->parent; node != end;) {
        while (node->last_child) node = node->last_child;
        pc_node_record *parent = node->parent;
        remove_childless(engine, node);
        node = parent;
    }
}

static pc_node_record *find_parent(const pc_engine *engine, const pc_scene_record *scene, pc_node parent,
                                   pc_error *err) {
    pc_node_record *record = parent.generation ? pc_node_lookup(engine, parent, err) : scene->root;
    if (!record || record->scene == scene) return record;
    pc_error_set(err, PC_ERROR_ARGUMENT, "node %u cannot be the parent, as it is in another scene", parent.slot);
    return NULL;
}

bool pc_node_create(pc_engine *engine, pc_scene scene, const pc_node_desc *desc, pc_node *out, pc_error *err) {
    *out = (pc_node){0};
    pc_scene_record *owner = pc_check_stamp(desc->stamp, "node", err) ? pc_scene_find(engine, scene, err) : NULL;
    pc_node_record *parent = owner ? find_parent(engine, owner, desc->parent, err) : NULL;
    pc_node_record *node = parent ? pc_node_add(engine, owner, parent, desc->name, err) : NULL;
    if (!node) return false;
    const pc_part part = {desc->mesh, desc->material};
    if (!pc_node_set_transform(engine, node->handle, desc->transform, err)
        || !pc_node_set_parts(engine, node->handle, &part, desc->mesh.generation ? 1 : 0, err)) {
        pc_node_remove(engine, node);
        return false;
    }
    *out = node->handle;
    return true;
}

void pc_node_destroy(pc_engine *engine, pc_node node) {
    pc_node_record *record = pc_node_lookup(engine, node, NULL);
    if (record && record->parent) pc_node_remove(engine, record);
}

static bool is_at_or_under(const pc_node_record *node, const pc_node_record *top) {
    // A childless `top` needs no climb, which keeps the building of a deep chain linear.
    while (top->first_child && node && node != top) node = node->parent;
    return node == top;
}

bool pc_node_set_parent(pc_engine *engine, pc_node node, pc_node parent, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    pc_node_record *new_parent = record ? find_parent(engine, record->scene, parent, err) : NULL;
    if (!new_parent) return false;
    if (is_at_or_under(new_parent, record))
        return pc_fail(err, PC_ERROR_ARGUMENT, "node %u cannot be put under itself", node.slot);
    detach(record);
    attach(record, new_parent);
    pc_node_mark_changed(record);
    return true;
}

bool pc_node_describe(pc_engine *engine, pc_node node, pc_node_info *out, pc_error *err) {
    *out = (pc_node_info){.name = ""};
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record) return false;
    pc_node_refresh(record);
    *out = (pc_node_info){
        .name = name_of(record),
        .parent = handle_of(record->parent),
        .first_child = handle_of(record->first_child),
        .next_sibling = handle_of(record->next),
        .visible = record->visible,
        .transform = record->transform,
        .matrix = record->local,
        .version = record->version,
        .parts = record->parts,
        .part_count = record->part_count,
        .light = record->light,
        .camera = record->camera,
    };
    return true;
}

bool pc_node_find(pc_engine *engine, pc_node top, const char *name, pc_node *out, pc_error *err) {
    *out = (pc_node){0};
    if (!name) return pc_fail(err, PC_ERROR_ARGUMENT, "the node's name is NULL");
    const pc_node_record *start = pc_node_lookup(engine, top, err), *node = start;
    while (node && strcmp(name_of(node), name) != 0) node = pc_node_walk(start, node, true);
    *out = handle_of(node);
    if (start && !node) return pc_fail(err, PC_ERROR_ARGUMENT, "no node is named \"%s\"", name);
    return node;
}
