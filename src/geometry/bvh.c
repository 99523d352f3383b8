#include "geometry/bvh.h"

static pc_bvh_node *at(const pc_bvh *bvh, uint32_t index) { return &bvh->nodes.items[index]; }

// The cost of a box. Unlike its area, this is not zero for things in a row.
static float girth(pc_bounds b) { return (b.max.x - b.min.x) + (b.max.y - b.min.y) + (b.max.z - b.min.z); }

static bool overlap(pc_bounds a, pc_bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z
           && b.min.z <= a.max.z;
}

// There must be a free node, or room for a new one.
static uint32_t take_node(pc_bvh *bvh) {
    uint32_t index = bvh->free_list;
    if (!index) return (uint32_t)bvh->nodes.count++;
    bvh->free_list = at(bvh, index)->parent;
    return index;
}

static void free_node(pc_bvh *bvh, uint32_t index) {
    at(bvh, index)->parent = bvh->free_list;
    bvh->free_list = index;
}

static uint32_t sibling_of(const pc_bvh *bvh, uint32_t index) {
    const uint32_t *children = at(bvh, at(bvh, index)->parent)->children;
    return children[children[0] == index];
}

// Puts `replacement` where `old` hangs from `parent`, which is 0 for the root.
static void replace_child(pc_bvh *bvh, uint32_t parent, uint32_t old, uint32_t replacement) {
    uint32_t *children = at(bvh, parent)->children;
    *(parent ? &children[children[1] == old] : &bvh->root) = replacement;
    at(bvh, replacement)->parent = parent;
}

static uint32_t taller_child(const pc_bvh *bvh, uint32_t index) {
    const uint32_t *children = at(bvh, index)->children;
    return children[at(bvh, children[1])->height > at(bvh, children[0])->height];
}

static void refit(pc_bvh *bvh, uint32_t index) {
    pc_bvh_node *node = at(bvh, index), *a = at(bvh, node->children[0]), *b = at(bvh, node->children[1]);
    node->bounds = pc_bounds_union(a->bounds, b->bounds);
    node->height = 1 + pc_max_u32(a->height, b->height);
}

// Where one child is two levels taller than the other, its taller child changes places with the short one.
static void balance(pc_bvh *bvh, uint32_t index) {
    uint32_t tall = taller_child(bvh, index), low = sibling_of(bvh, tall);
    if (at(bvh, tall)->height <= at(bvh, low)->height + 1) return;
    uint32_t raised = taller_child(bvh, tall);
    replace_child(bvh, index, low, raised);
    replace_child(bvh, tall, raised, low);
    refit(bvh, tall);
}

static void repair_upwards(pc_bvh *bvh, uint32_t index) {
    for (; index; index = at(bvh, index)->parent) {
        balance(bvh, index);
        refit(bvh, index);
    }
}

// How far a box would lie from a node's middle, plus how much the node would grow to hold it.
static float cost_of_joining(const pc_bvh_node *node, pc_bounds bounds) {
    pc_vec3 apart = pc_vec3_subtract(pc_bounds_center(node->bounds), pc_bounds_center(bounds));
    float growth = girth(pc_bounds_union(node->bounds, bounds)) - girth(node->bounds);
    return growth + fabsf(apart.x) + fabsf(apart.y) + fabsf(apart.z);
}

static void attach(pc_bvh *bvh, uint32_t leaf) {
    pc_bounds bounds = at(bvh, leaf)->home = at(bvh, leaf)->bounds;
    if (!bvh->root) {
        replace_child(bvh, 0, 0, leaf);
        return;
    }
    uint32_t neighbour = bvh->root;
    while (at(bvh, neighbour)->height) {
        const uint32_t *pair = at(bvh, neighbour)->children;
        neighbour = pair[cost_of_joining(at(bvh, pair[1]), bounds) < cost_of_joining(at(bvh, pair[0]), bounds)];
    }
    uint32_t fork = take_node(bvh);
    *at(bvh, fork) = (pc_bvh_node){.children = {neighbour, leaf}};
    replace_child(bvh, at(bvh, neighbour)->parent, neighbour, fork);
    at(bvh, neighbour)->parent = at(bvh, leaf)->parent = fork;
    repair_upwards(bvh, fork);
}

static void detach(pc_bvh *bvh, uint32_t leaf) {
    uint32_t fork = at(bvh, leaf)->parent;
    if (!fork) {
        bvh->root = 0;
        return;
    }
    uint32_t above = at(bvh, fork)->parent;
    replace_child(bvh, above, fork, sibling_of(bvh, leaf));
    free_node(bvh, fork);
    repair_upwards(bvh, above);
}

bool pc_bvh_insert(const pc_allocator *allocator, pc_bvh *bvh, pc_bounds bounds, void *item, uint32_t *leaf,
                   pc_error *err) {
    if (!bvh->nodes.count && !pc_array_push(allocator, &bvh->nodes, (pc_bvh_node){0}, err)) return false;
    bool has_two_free = bvh->free_list && at(bvh, bvh->free_list)->parent;
    if (!has_two_free && !pc_array_reserve(allocator, &bvh->nodes, bvh->nodes.count + 2, err)) return false;
    *leaf = take_node(bvh);
    *at(bvh, *leaf) = (pc_bvh_node){.bounds = bounds, .item = item};
    attach(bvh, *leaf);
    return true;
}

// A small move only refits. An item that has left its neighbours would stretch their boxes, so it finds new ones.
void pc_bvh_move(pc_bvh *bvh, uint32_t leaf, pc_bounds bounds) {
    at(bvh, leaf)->bounds = bounds;
    if (overlap(bounds, at(bvh, leaf)->home)) {
        for (uint32_t index = at(bvh, leaf)->parent; index; index = at(bvh, index)->parent) refit(bvh, index);
        return;
    }
    detach(bvh, leaf);
    attach(bvh, leaf);
}

void pc_bvh_remove(pc_bvh *bvh, uint32_t leaf) {
    detach(bvh, leaf);
    free_node(bvh, leaf);
}

bool pc_bvh_place(const pc_allocator *allocator, pc_bvh *bvh, pc_bounds bounds, void *item, uint32_t *leaf,
                  pc_error *err) {
    // Empty bounds are infinite, as are those whose transforms have overflowed.
    if (!pc_vec3_is_finite(pc_vec3_subtract(bounds.max, bounds.min))) {
        if (*leaf) pc_bvh_remove(bvh, *leaf);
        *leaf = 0;
        return true;
    }
    if (!*leaf) return pc_bvh_insert(allocator, bvh, bounds, item, leaf, err);
    pc_bvh_move(bvh, *leaf, bounds);
    return true;
}

void pc_bvh_release(const pc_allocator *allocator, pc_bvh *bvh) {
    pc_release(allocator, bvh->nodes.items);
    *bvh = (pc_bvh){0};
}

pc_bounds pc_bvh_bounds(const pc_bvh *bvh) { return bvh->root ? at(bvh, bvh->root)->bounds : pc_bounds_empty(); }

// The node that follows all of this one's subtree.
static uint32_t skip(const pc_bvh *bvh, uint32_t index) {
    for (uint32_t parent; (parent = at(bvh, index)->parent); index = parent)
        if (at(bvh, parent)->children[0] == index) return at(bvh, parent)->children[1];
    return 0;
}

uint32_t pc_bvh_next(const pc_bvh *bvh, const pc_frustum *frustum, uint32_t leaf) {
    uint32_t index = leaf ? skip(bvh, leaf) : bvh->root;
    while (index) {
        const pc_bvh_node *node = at(bvh, index);
        bool touches = !frustum || pc_frustum_touches(frustum, node->bounds);
        if (touches && !node->height) break;
        index = touches ? node->children[0] : skip(bvh, index);
    }
    return index;
}

void pc_bvh_start_along(const pc_bvh *bvh, const pc_line *line, pc_branches *branches) {
    branches->count = 0;
    if (bvh->root) pc_branches_push(branches, bvh->root, pc_line_enters(line, &at(bvh, bvh->root)->bounds));
}

uint32_t pc_bvh_next_along(const pc_bvh *bvh, const pc_line *line, double reach, pc_branches *branches) {
    for (uint32_t index; pc_branches_pop(branches, reach, &index);) {
        if (!at(bvh, index)->height) return index;
        const uint32_t *pair = at(bvh, index)->children;
        pc_branches_push_pair(branches, line, pair, &at(bvh, pair[0])->bounds, &at(bvh, pair[1])->bounds);
    }
    return 0;
}
