// The node hierarchy. It is checked whole, and then the scene to show is copied out, parents first. Nothing here
// recurses, so a chain of any length is safe.
#include "model/gltf/gltf.h"

typedef struct link {
    uint32_t parent; // In the file, or PC_NO_INDEX.
    bool reached, in_scene;
    bool holds_joint; // It is a joint of a skin in the scene, or is above one.
} link;

typedef struct hierarchy {
    pc_json nodes;
    uint32_t count;
    link *links;
    uint32_t *order; // Every node, after its parent.
} hierarchy;

static bool find_parents(hierarchy *tree) {
    for (uint32_t i = 0; i < tree->count; i++) tree->links[i] = (link){.parent = PC_NO_INDEX};
    for (uint32_t i = 0; i < tree->count; i++) {
        pc_json children = pc_json_member(pc_json_item(tree->nodes, i), "children");
        for (uint32_t k = 0; k < pc_json_count(children); k++) {
            uint32_t child = pc_json_index(pc_json_item(children, k), tree->nodes);
            if (child == PC_NO_INDEX) return false;
            if (tree->links[child].parent != PC_NO_INDEX)
                return pc_json_fail(children,
                                    "node %u is already a child of node %u, so this makes a cycle or a second parent",
                                    child, tree->links[child].parent);
            tree->links[child].parent = i;
        }
    }
    return pc_json_ok(tree->nodes);
}

// A node that no root leads to is in a cycle or below one. Enough steps upwards always end inside it.
static bool fail_with_cycle(const hierarchy *tree) {
    uint32_t node = 0;
    while (tree->links[node].reached) node++;
    for (uint32_t step = 0; step < tree->count; step++) node = tree->links[node].parent;
    return pc_json_fail(pc_json_item(tree->nodes, node), "it is its own ancestor; the nodes form a cycle");
}

// Depth first. The nodes that wait their turn are a stack at the far end of the same array, which has room for both.
static bool find_order(hierarchy *tree) {
    uint32_t found = 0, waiting = tree->count;
    for (uint32_t i = tree->count; i-- > 0;)
        if (tree->links[i].parent == PC_NO_INDEX) tree->order[--waiting] = i;
    while (waiting < tree->count) {
        uint32_t node = tree->order[waiting++];
        tree->order[found++] = node;
        tree->links[node].reached = true;
        pc_json children = pc_json_member(pc_json_item(tree->nodes, node), "children");
        for (uint32_t k = pc_json_count(children); k-- > 0;)
            tree->order[--waiting] = pc_json_index(pc_json_item(children, k), tree->nodes);
    }
    return found == tree->count || fail_with_cycle(tree);
}

// With no default scene, users expect the first; with no scene at all, every node.
static bool mark_scene(pc_gltf *gltf, hierarchy *tree) {
    pc_json scenes = pc_gltf_list(gltf, "scenes"), chosen = pc_json_member(gltf->root, "scene");
    uint32_t scene_count = pc_json_count(scenes), shown = chosen.value ? pc_json_index(chosen, scenes) : 0;
    pc_json roots = pc_json_member(pc_json_item(scenes, shown), "nodes");
    for (uint32_t i = 0; i < tree->count; i++) tree->links[i].in_scene = scene_count == 0;
    for (uint32_t i = 0; i < pc_json_count(roots); i++) {
        uint32_t root = pc_json_index(pc_json_item(roots, i), tree->nodes);
        if (root == PC_NO_INDEX) return false;
        tree->links[root].in_scene = true;
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        link *node = &tree->links[tree->order[i]];
        node->in_scene |= node->parent != PC_NO_INDEX && tree->links[node->parent].in_scene;
    }
    return pc_json_ok(scenes)
           && (scene_count < 2
               || pc_document_omit(gltf->document, gltf->err, "other scenes: of %u, only scenes[%u] is shown",
                                   scene_count, shown));
}

static pc_quat unit_rotation(const float q[4]) {
    double x = q[0], y = q[1], z = q[2], w = q[3], length = sqrt(x * x + y * y + z * z + w * w);
    if (length == 0) return (pc_quat){0, 0, 0, 1};
    return (pc_quat){(float)(x / length), (float)(y / length), (float)(z / length), (float)(w / length)};
}

pc_transform pc_gltf_transform(const float translation[3], const float rotation[4], const float scale[3]) {
    return (pc_transform){
        {translation[0], translation[1], translation[2]}, unit_rotation(rotation), {scale[0], scale[1], scale[2]}};
}

static void read_placement(pc_json json, pc_document_node *node) {
    const float rounding = 1e-4f; // Matrices that were multiplied out or inverted carry some in their last row.
    float t[3] = {0, 0, 0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1}, *m = node->matrix.m;
    pc_json_numbers(pc_json_member(json, "translation"), t, 3);
    pc_json_numbers(pc_json_member(json, "rotation"), r, 4);
    pc_json_numbers(pc_json_member(json, "scale"), s, 3);
    node->transform = pc_gltf_transform(t, r, s);
    node->has_matrix = pc_json_numbers(pc_json_member(json, "matrix"), m, 16);
    if (fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) + fabsf(m[15] - 1) > rounding)
        pc_json_set_error(pc_json_member(json, "matrix"), PC_ERROR_FORMAT,
                          "its last row is not 0, 0, 0, 1; glTF lists a matrix column by column");
    m[3] = m[7] = m[11] = 0;
    m[15] = 1;
}

// Exporters leave joints out of the scene, and their transforms count all the same.
static bool mark_joints(pc_gltf *gltf, hierarchy *tree) {
    for (uint32_t i = 0; i < tree->count; i++) {
        if (!tree->links[i].in_scene) continue;
        pc_json skin =
            pc_json_follow(pc_json_member(pc_json_item(tree->nodes, i), "skin"), pc_gltf_list(gltf, "skins"));
        pc_json joints = pc_json_member(skin, "joints");
        if (!pc_gltf_spend(gltf, skin, pc_json_count(joints))) return false;
        for (uint32_t k = 0; k < pc_json_count(joints); k++)
            for (uint32_t node = pc_json_index(pc_json_item(joints, k), tree->nodes);
                 node != PC_NO_INDEX && !tree->links[node].holds_joint; node = tree->links[node].parent)
                tree->links[node].holds_joint = true;
    }
    return pc_json_ok(tree->nodes);
}

static bool read_contents(pc_gltf *gltf, pc_json json, pc_document_node *node) {
    if (!pc_gltf_read_camera(gltf, json, &node->camera) || !pc_gltf_read_light(gltf, json, &node->light)
        || (pc_json_member(json, "mesh").value && !pc_gltf_mesh(gltf, json, &node->mesh)))
        return false;
    if (node->mesh == PC_NO_INDEX) return true;
    const pc_document_mesh *mesh = &gltf->document->meshes.items[node->mesh];
    node->weights = mesh->weights;
    return pc_gltf_spend(gltf, json, mesh->target_count)
           && pc_gltf_read_weights(gltf, json, mesh->target_count, &node->weights);
}

static bool copy_node(pc_gltf *gltf, const hierarchy *tree, uint32_t index) {
    const link *place = &tree->links[index];
    gltf->node_copies[index] = PC_NO_INDEX;
    if (!place->in_scene && !place->holds_joint) return true;
    pc_json json = pc_json_item(tree->nodes, index);
    pc_document_node node = pc_document_empty_node(pc_gltf_name(gltf, json));
    if (place->parent != PC_NO_INDEX) node.parent = gltf->node_copies[place->parent];
    read_placement(json, &node);
    gltf->node_copies[index] = (uint32_t)gltf->document->nodes.count;
    return pc_json_ok(json) && (!place->in_scene || read_contents(gltf, json, &node))
           && pc_array_push(gltf->allocator, &gltf->document->nodes, node, gltf->err)
           && pc_gltf_place_instances(gltf, json, &gltf->instance_counts[index]);
}

uint32_t pc_gltf_node_copy(const pc_gltf *gltf, pc_json reference) {
    uint32_t index = pc_json_index(reference, pc_gltf_list(gltf, "nodes"));
    return index == PC_NO_INDEX ? index : gltf->node_copies[index];
}

bool pc_gltf_read_scene(pc_gltf *gltf) {
    hierarchy tree = {.nodes = pc_gltf_list(gltf, "nodes")};
    tree.count = pc_json_count(tree.nodes);
    tree.links = pc_arena_allocate(&gltf->scratch, tree.count, sizeof *tree.links, gltf->err);
    tree.order = pc_arena_allocate(&gltf->scratch, tree.count, sizeof *tree.order, gltf->err);
    gltf->node_copies = pc_arena_allocate(&gltf->scratch, tree.count, sizeof *gltf->node_copies, gltf->err);
    gltf->instance_counts = pc_arena_allocate_zeroed(&gltf->scratch, tree.count, sizeof(uint32_t), gltf->err);
    if (!tree.links || !tree.order || !gltf->node_copies || !gltf->instance_counts || !find_parents(&tree)
        || !find_order(&tree) || !mark_scene(gltf, &tree) || !mark_joints(gltf, &tree))
        return false;
    for (uint32_t i = 0; i < tree.count; i++)
        if (!copy_node(gltf, &tree, tree.order[i])) return false;
    for (uint32_t i = 0; i < tree.count; i++) {
        pc_document_node *node = tree.links[i].in_scene ? &gltf->document->nodes.items[gltf->node_copies[i]] : NULL;
        if (node && node->mesh != PC_NO_INDEX && !pc_gltf_skin(gltf, pc_json_item(tree.nodes, i), node)) return false;
    }
    return true;
}
