// Keeping deformed nodes up to date.
#include "scene/deform/deformation.h"

enum { ITEMS_PER_JOB = 16 }; // One small figure is less work than waking a thread.

pc_deformation *pc_deformation_of(pc_engine *engine, pc_node_record *node, pc_error *err) {
    if (node->deformation) return node->deformation;
    node->deformation = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof(pc_deformation), err);
    if (node->deformation) node->deformation->node = node;
    return node->deformation;
}

void pc_node_release_deformation(pc_engine *engine, pc_node_record *node) {
    pc_deformation *deformation = node->deformation;
    if (deformation) {
        pc_skin_take_off(engine, deformation);
        const pc_morph *morph = &deformation->morph;
        void *blocks[] = {morph->weights.items, morph->instance_weights.items, morph->has_own.items,
                          morph->lists.items,   deformation->parts.items,      deformation};
        for (size_t i = 0; i < PC_COUNT_OF(blocks); i++) pc_release(&engine->context.allocator, blocks[i]);
        node->deformation = NULL;
    }
    pc_node_release_joints(node);
}

bool pc_node_is_deformed(const pc_node_record *node) {
    return node->deformation && (node->deformation->skin || node->deformation->morph.list_length);
}

// A skin holds the vertices in the world, so moving the node itself moves them in its space.
uint64_t pc_deformation_version(const pc_node_record *node) {
    if (!node->deformation) return 0;
    return node->deformation->skin ? node->version : node->deformation->morph.version;
}

// The list has room for every skin of the scene.
static void list_skin(pc_scene_record *scene, pc_skin *skin) {
    if (!skin->is_listed) scene->moved_skins.items[scene->moved_skins.count++] = skin;
    skin->is_listed = true;
}

void pc_note_moved_joint(const pc_node_record *node) {
    for (const pc_skin_joint *joint = node->joints; joint; joint = joint->next) list_skin(node->scene, joint->skin);
}

bool pc_note_changed_deformation(pc_engine *engine, pc_node_record *node, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_deformation *deformation = node->deformation;
    if (deformation->is_listed) return true;
    if (!pc_list_active_targets(engine, node, err)
        || !pc_array_reserve(allocator, &deformation->parts, node->part_count, err)
        || !pc_array_push(allocator, &node->scene->deformed, node, err))
        return false;
    deformation->is_listed = true;
    if (deformation->skin && !deformation->skin->version) list_skin(node->scene, deformation->skin);
    return true;
}

typedef struct update {
    const pc_engine *engine;
    const pc_scene_record *scene;
} update;

static void pose_some(void *user, uint32_t job, uint32_t worker) {
    (void)worker;
    const pc_scene_record *scene = ((const update *)user)->scene;
    for (size_t i = (size_t)job * ITEMS_PER_JOB; i < scene->moved_skins.count && i / ITEMS_PER_JOB == job; i++)
        pc_skin_pose(scene->moved_skins.items[i]);
}

static void measure_some(void *user, uint32_t job, uint32_t worker) {
    (void)worker;
    const update *u = user;
    for (size_t i = (size_t)job * ITEMS_PER_JOB; i < u->scene->deformed.count && i / ITEMS_PER_JOB == job; i++)
        pc_deformation_measure(u->engine, u->scene->deformed.items[i]->deformation);
}

static void share_out(pc_engine *engine, const pc_scene_record *scene, size_t count, pc_job *job) {
    uint32_t jobs = (uint32_t)((count + ITEMS_PER_JOB - 1) / ITEMS_PER_JOB);
    if (jobs) pc_workers_run(engine->context.workers, jobs, job, &(update){engine, scene});
}

void pc_pose_skins(pc_engine *engine, pc_scene_record *scene) {
    share_out(engine, scene, scene->moved_skins.count, pose_some);
    for (size_t i = 0; i < scene->moved_skins.count; i++)
        for (pc_deformation *wearer = scene->moved_skins.items[i]->wearers; wearer; wearer = wearer->next_wearer)
            pc_node_mark_changed(wearer->node);
}

void pc_measure_deformations(pc_engine *engine, pc_scene_record *scene) {
    share_out(engine, scene, scene->deformed.count, measure_some);
    while (scene->moved_skins.count) scene->moved_skins.items[--scene->moved_skins.count]->is_listed = false;
}

pc_node_record *pc_next_measured(pc_scene_record *scene, pc_bounds *bounds) {
    if (!scene->deformed.count) return NULL;
    pc_node_record *node = scene->deformed.items[--scene->deformed.count];
    node->deformation->is_listed = false;
    *bounds = pc_bounds_empty();
    for (uint32_t i = 0; i < node->part_count; i++)
        *bounds = pc_bounds_union(*bounds, node->deformation->parts.items[i].bounds);
    return node;
}
