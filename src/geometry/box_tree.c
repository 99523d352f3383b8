#include "geometry/box_tree.h"

#include <assert.h>

// Below this many levels of cuts in space, lists are only halved. That takes at most 32 more, however items crowd.
enum { LEAF_ITEMS = 4, LEVELS_CUT_IN_SPACE = 36 };

void pc_branches_push(pc_branches *branches, uint32_t node, double distance) {
    if (distance == INFINITY) return;
    assert(branches->count < PC_MAX_TREE_DEPTH);
    branches->nodes[branches->count] = node;
    branches->distances[branches->count++] = distance;
}

void pc_branches_push_pair(pc_branches *branches, const pc_line *line, const uint32_t nodes[2], const pc_bounds *first,
                           const pc_bounds *second) {
    const double distances[2] = {pc_line_enters(line, first), pc_line_enters(line, second)};
    int nearer = distances[1] < distances[0];
    pc_branches_push(branches, nodes[!nearer], distances[!nearer]);
    pc_branches_push(branches, nodes[nearer], distances[nearer]);
}

bool pc_branches_pop(pc_branches *branches, double reach, uint32_t *node) {
    while (branches->count) {
        *node = branches->nodes[--branches->count];
        if (branches->distances[branches->count] <= reach) return true;
    }
    return false;
}

static float along(pc_vec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

// Cuts the items' centres in two across their longest side, and returns how many are now on the low side.
static uint32_t cut_in_space(pc_boxed_item *items, uint32_t count) {
    pc_bounds centers = pc_bounds_empty();
    for (uint32_t i = 0; i < count; i++) centers = pc_bounds_with(centers, pc_bounds_center(items[i].bounds));
    pc_vec3 size = pc_vec3_subtract(centers.max, centers.min);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float middle = along(pc_bounds_center(centers), axis);
    uint32_t low_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        pc_boxed_item item = items[i];
        if (along(pc_bounds_center(item.bounds), axis) >= middle) continue;
        items[i] = items[low_count];
        items[low_count++] = item;
    }
    return low_count;
}

static bool add_leaf(const pc_allocator *allocator, pc_box_tree *tree, uint32_t first, uint32_t count, pc_error *err) {
    pc_box_node leaf = {pc_bounds_empty(), first, count};
    for (uint32_t i = 0; i < count; i++)
        leaf.bounds = pc_bounds_union(leaf.bounds, tree->items.items[first + i].bounds);
    return pc_array_push(allocator, &tree->nodes, leaf, err);
}

static bool split(const pc_allocator *allocator, pc_box_tree *tree, size_t index, bool in_space, pc_error *err) {
    const pc_box_node leaf = tree->nodes.items[index];
    if (leaf.count <= LEAF_ITEMS) return true;
    uint32_t low_count = in_space ? cut_in_space(tree->items.items + leaf.first, leaf.count) : 0;
    if (low_count == 0 || low_count == leaf.count) low_count = leaf.count / 2;
    tree->nodes.items[index] = (pc_box_node){leaf.bounds, (uint32_t)tree->nodes.count, 0};
    return add_leaf(allocator, tree, leaf.first, low_count, err)
           && add_leaf(allocator, tree, leaf.first + low_count, leaf.count - low_count, err);
}

bool pc_box_tree_build(const pc_allocator *allocator, pc_box_tree *tree, pc_error *err) {
    uint32_t count = 0;
    for (size_t i = 0; i < tree->items.count; i++) {
        const pc_boxed_item item = tree->items.items[i];
        if (pc_vec3_is_finite(item.bounds.min) && pc_vec3_is_finite(item.bounds.max)) tree->items.items[count++] = item;
    }
    tree->items.count = count;
    tree->nodes.count = 0;
    // Few trees have more nodes than items, so one that is built again each frame keeps to its memory.
    bool ok =
        !count || (pc_array_reserve(allocator, &tree->nodes, count, err) && add_leaf(allocator, tree, 0, count, err));
    for (size_t level = 0, index = 0; ok && index < tree->nodes.count; level++)
        for (size_t end = tree->nodes.count; ok && index < end; index++)
            ok = split(allocator, tree, index, level < LEVELS_CUT_IN_SPACE, err);
    if (!ok) tree->nodes.count = 0;
    return ok;
}

void pc_box_tree_release(const pc_allocator *allocator, pc_box_tree *tree) {
    pc_release(allocator, tree->items.items);
    pc_release(allocator, tree->nodes.items);
    *tree = (pc_box_tree){0};
}

void pc_box_search_start(pc_box_search *search, const pc_box_tree *tree, const pc_line *line) {
    search->tree = tree;
    search->line = line;
    search->next = search->end = search->branches.count = 0;
    if (tree->nodes.count) pc_branches_push(&search->branches, 0, pc_line_enters(line, &tree->nodes.items[0].bounds));
}

static bool find_leaf(pc_box_search *search, double reach) {
    const pc_box_node *nodes = search->tree->nodes.items;
    for (uint32_t index; pc_branches_pop(&search->branches, reach, &index);) {
        uint32_t first = nodes[index].first;
        if (nodes[index].count) {
            search->next = first;
            search->end = first + nodes[index].count;
            return true;
        }
        pc_branches_push_pair(&search->branches, search->line, (const uint32_t[]){first, first + 1},
                              &nodes[first].bounds, &nodes[first + 1].bounds);
    }
    return false;
}

bool pc_box_search_next(pc_box_search *search, double reach, uint32_t *number) {
    while (search->next < search->end || find_leaf(search, reach)) {
        const pc_boxed_item *item = &search->tree->items.items[search->next++];
        double distance = pc_line_enters(search->line, &item->bounds);
        *number = item->number;
        if (distance <= reach && distance != INFINITY) return true;
    }
    return false;
}
