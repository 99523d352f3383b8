// From a model's plan to nodes in a scene, and the players that drive them.
#include "scene/model.h"
#include "scene/scene.h"

typedef struct pc_model_copy {
    pc_model model;
    pc_player player;
    pc_node nodes[]; // One for each of the model's.
} model_copy;

static bool fill_node(pc_engine *engine, const pc_model_record *model, const pc_model_node *plan, pc_node node,
                      pc_error *err) {
    const pc_document_node *source = &plan->source;
    return (source->has_matrix ? pc_node_set_matrix(engine, node, &source->matrix, err)
                               : pc_node_set_transform(engine, node, source->transform, err))
           && pc_node_set_parts(engine, node, model->parts + plan->first_part, plan->part_count, err)
           && (!source->weights || pc_node_set_weights(engine, node, source->weights, plan->weight_count, err))
           && pc_node_set_light(engine, node, plan->light, err) && pc_node_set_camera(engine, node, plan->camera, err);
}

static bool attach_skin(pc_engine *engine, const pc_document_skin *source, const pc_node *nodes, pc_node node,
                        pc_error *err) {
    pc_node *joints = pc_allocate(&engine->context.allocator, source->joint_count, sizeof *joints, err);
    if (!joints) return false;
    for (uint32_t i = 0; i < source->joint_count; i++) joints[i] = nodes[source->joints[i]];
    const pc_skin_desc skin = {PC_STAMP, source->joint_count, joints, source->inverse_binds};
    bool ok = pc_node_set_skin(engine, node, &skin, err);
    pc_release(&engine->context.allocator, joints);
    return ok;
}

// Skins come second, since a joint may be later in the list than the mesh that it moves.
static bool copy_nodes(pc_engine *engine, const pc_model_record *model, pc_node_record *root, pc_error *err) {
    pc_node *nodes = root->copy->nodes;
    for (size_t i = 0; i < model->node_count; i++) {
        const pc_document_node *source = &model->nodes[i].source;
        pc_node_record *parent =
            source->parent == PC_NO_INDEX ? root : pc_node_lookup(engine, nodes[source->parent], NULL);
        const pc_node_record *node = pc_node_add(engine, root->scene, parent, source->name, err);
        if (!node || !fill_node(engine, model, &model->nodes[i], node->handle, err))
            return pc_fail_within(err, "node \"%s\"", source->name);
        nodes[i] = node->handle;
    }
    for (size_t i = 0; i < model->node_count; i++) {
        const pc_document_node *source = &model->nodes[i].source;
        if (source->skin != PC_NO_INDEX && !attach_skin(engine, &model->skins[source->skin], nodes, nodes[i], err))
            return pc_fail_within(err, "node \"%s\"", source->name);
    }
    return true;
}

// Forgets destroyed copies whenever the list fills, so that placing and destroying for ever does not grow it.
static bool make_room_for_root(pc_engine *engine, pc_model_record *model, pc_error *err) {
    if (model->roots.count < model->roots.capacity) return true;
    size_t kept = 0;
    for (size_t i = 0; i < model->roots.count; i++)
        if (pc_node_lookup(engine, model->roots.items[i], NULL)) model->roots.items[kept++] = model->roots.items[i];
    model->roots.count = kept;
    return pc_array_reserve(&engine->context.allocator, &model->roots, 2 * kept + 1, err);
}

bool pc_model_place(pc_engine *engine, pc_model model, pc_scene scene, pc_node *root, pc_error *err) {
    *root = (pc_node){0};
    pc_model_record *record = pc_model_find(engine, model, err);
    pc_scene_record *owner = record ? pc_scene_find(engine, scene, err) : NULL;
    if (!owner || !make_room_for_root(engine, record, err)) return false;
    pc_node_record *top = pc_node_add(engine, owner, owner->root, "", err);
    if (!top) return false;
    top->copy = pc_allocate_zeroed(&engine->context.allocator, 1,
                                   sizeof(model_copy) + record->node_count * sizeof(pc_node), err);
    if (!top->copy || !copy_nodes(engine, record, top, err)) {
        pc_node_remove(engine, top);
        return false;
    }
    top->copy->model = model;
    *root = record->roots.items[record->roots.count++] = top->handle;
    return true;
}

void pc_node_release_copy(pc_engine *engine, pc_node_record *node) {
    if (node->copy) pc_player_destroy(engine, node->copy->player);
    pc_release(&engine->context.allocator, node->copy);
}

// The root of a scene that was loaded from a model stands for that model's one copy.
static model_copy *find_copy(const pc_engine *engine, pc_node root, pc_error *err) {
    const pc_node_record *node = pc_node_lookup(engine, root, err);
    if (!node) return NULL;
    const pc_model_record *own = node->parent ? NULL : pc_model_find(engine, node->scene->model, NULL);
    if (own) node = pc_node_lookup(engine, own->roots.items[0], NULL);
    if (node && node->copy) return node->copy;
    pc_error_set(err, PC_ERROR_ARGUMENT, "the node is not one that pc_model_place() gave");
    return NULL;
}

bool pc_model_player(pc_engine *engine, pc_node root, pc_player *out, pc_error *err) {
    *out = (pc_player){0};
    model_copy *copy = find_copy(engine, root, err);
    if (!copy) return false;
    pc_player_state state;
    if (pc_player_get_state(engine, copy->player, &state, NULL)) {
        *out = copy->player;
        return true;
    }
    pc_rig rig;
    if (!pc_model_rig(engine, copy->model, &rig, err) || !pc_player_create(engine, rig, out, err)) return false;
    uint32_t count = (uint32_t)pc_model_find(engine, copy->model, NULL)->node_count;
    for (uint32_t i = 0; i < count; i++)
        if (!pc_node_lookup(engine, copy->nodes[i], NULL)) copy->nodes[i] = (pc_node){0};
    if (!pc_player_drive(engine, *out, copy->nodes, count, err)) {
        pc_player_destroy(engine, *out);
        *out = (pc_player){0};
        return false;
    }
    copy->player = *out;
    return true;
}

static bool find_variant(const pc_model_record *model, const char *name, size_t *out, pc_error *err) {
    for (*out = 0; *out < model->variant_count; ++*out)
        if (name && strcmp(model->variants[*out], name) == 0) return true;
    if (!name || !name[0]) return true;
    if (!model->variant_count) return pc_fail(err, PC_ERROR_ARGUMENT, "the model has no variants");
    return pc_fail(err, PC_ERROR_ARGUMENT, "the model has no variant \"%s\"; the first of its %zu is \"%s\"", name,
                   model->variant_count, model->variants[0]);
}

bool pc_model_set_variant(pc_engine *engine, pc_node root, const char *name, pc_error *err) {
    const model_copy *copy = find_copy(engine, root, err);
    const pc_model_record *model = copy ? pc_model_find(engine, copy->model, err) : NULL;
    size_t variant = 0;
    if (!model || !find_variant(model, name, &variant, err)) return false;
    if (!model->variant_count) return true;
    pc_part *parts = pc_allocate(&engine->context.allocator, model->part_count, sizeof *parts, err);
    bool ok = parts;
    for (size_t i = 0; ok && i < model->part_count; i++) {
        parts[i] = model->parts[i];
        if (model->variant_materials[i] && variant < model->variant_count)
            parts[i].material = model->materials[model->variant_materials[i][variant]];
    }
    for (size_t i = 0; ok && i < model->node_count; i++)
        if (model->nodes[i].part_count && pc_node_lookup(engine, copy->nodes[i], NULL))
            ok = pc_node_set_parts(engine, copy->nodes[i], parts + model->nodes[i].first_part,
                                   model->nodes[i].part_count, err);
    pc_release(&engine->context.allocator, parts);
    return ok;
}
