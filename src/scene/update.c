// Brings the nodes that have changed, their poses and the tree of bounds up to date.
#include "scene/deform.h"
#include "scene/world.h"

static pc_bounds measure_content(const pc_engine *engine, const pc_node_record *node) {
    pc_bounds parts = pc_bounds_empty(), all = node->drawable ? node->drawable->bounds : pc_bounds_empty();
    for (uint32_t i = 0; i < node->part_count; i++) {
        const pc_mesh_record *mesh = pc_mesh_find(engine, node->parts[i].mesh, NULL);
        if (mesh) parts = pc_bounds_union(parts, mesh->bounds);
    }
    if (!pc_node_instances(node)) return pc_bounds_union(all, parts);
    for (size_t i = 0; i < node->instances->matrices.count; i++)
        all = pc_bounds_union(all, pc_bounds_transform(parts, &node->instances->matrices.items[i]));
    return all;
}

static bool set_leaf(pc_engine *engine, pc_node_record *node, pc_bounds bounds, pc_error *err) {
    if (!node->shown) bounds = pc_bounds_empty();
    return pc_bvh_place(&engine->context.allocator, &node->scene->bvh, bounds, node, &node->leaf, err);
}

static void find_origin(pc_node_record *node) {
    const pc_node_record *parent = node->parent;
    pc_vec3 step = pc_mat4_column(&node->local, 3);
    if (parent) step = pc_mat4_direction(&parent->world, step);
    const float steps[3] = {step.x, step.y, step.z};
    for (int axis = 0; axis < 3; axis++) node->origin[axis] = (parent ? parent->origin[axis] : 0) + steps[axis];
}

// The parent must be in place. A deformed node's leaf waits until all joints are.
static bool place(pc_engine *engine, pc_node_record *node, pc_error *err) {
    find_origin(node);
    if (node->joints) pc_note_moved_joint(node);
    if (node->deformation) {
        if (!pc_note_changed_deformation(engine, node, err)) return false;
    } else if (node->part_count || node->drawable || node->leaf) {
        if (node->content_is_stale) node->content = measure_content(engine, node);
        node->content_is_stale = false;
        if (!set_leaf(engine, node, pc_bounds_transform(node->content, &node->world), err)) return false;
    }
    node->placed_version = node->version;
    return true;
}

static bool is_in_place(const pc_node_record *node) { return node->placed_version == node->version; }

// A node that is already in place was reached through another listed node, with everything under it.
static bool place_subtree(pc_engine *engine, pc_node_record *top, pc_error *err) {
    pc_node_refresh(top);
    while (top->parent && !is_in_place(top->parent)) top = top->parent;
    for (pc_node_record *node = top; node;) {
        pc_node_refresh(node);
        bool is_stale = !is_in_place(node);
        if (is_stale && !place(engine, node, err)) {
            pc_node_mark_changed(top); // So that the next try skips nothing that this one left half done.
            return false;
        }
        node = pc_node_walk(top, node, is_stale);
    }
    return true;
}

static bool place_changed(pc_engine *engine, pc_scene_record *scene, pc_error *err) {
    for (pc_node_record *node; (node = scene->changed); pc_node_unlist_changed(node))
        if (!place_subtree(engine, node, err)) return false;
    return true;
}

static bool find_resized_meshes(pc_engine *engine, pc_scene_record *scene, pc_error *err) {
    for (pc_node_record *node = scene->root; node; node = pc_node_walk(scene->root, node, true))
        for (uint32_t i = 0; i < node->part_count; i++) {
            const pc_mesh_record *mesh = pc_mesh_find(engine, node->parts[i].mesh, NULL);
            if (mesh && mesh->resized_at <= scene->mesh_clock) continue;
            node->content_is_stale = true;
            pc_node_mark_changed(node);
            if (!pc_node_fit_weights(engine, node, false, err)) return false;
            break;
        }
    scene->mesh_clock = engine->world->mesh_clock;
    return true;
}

// It goes on after a failure, to leave the lists empty and what was on them marked for the next try.
bool pc_scene_update(pc_engine *engine, pc_scene_record *scene, pc_error *err) {
    if (scene->mesh_clock != engine->world->mesh_clock && !find_resized_meshes(engine, scene, err)) return false;
    bool ok = place_changed(engine, scene, err);
    pc_pose_skins(engine, scene);
    // Skinned nodes have changed with their joints. That moves nothing, so joints under them need no second posing.
    ok = ok && place_changed(engine, scene, err);
    pc_measure_deformations(engine, scene);
    pc_bounds bounds;
    for (pc_node_record *node; (node = pc_next_measured(scene, &bounds));) {
        ok = ok && set_leaf(engine, node, bounds, err);
        if (!ok) pc_node_mark_changed(node);
    }
    return ok;
}
