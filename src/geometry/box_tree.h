// A tree over a list of boxes, built all at once, and searched along a line from near to far.
#pragma once

#include "base/memory.h"
#include "geometry/line.h"

// No tree here, and no pc_bvh, is deeper.
enum { PC_MAX_TREE_DEPTH = 72 };

// The branches that a search has yet to go down, the nearest on top. Set `count` to 0.
typedef struct pc_branches {
    uint32_t count;
    uint32_t nodes[PC_MAX_TREE_DEPTH];
    double distances[PC_MAX_TREE_DEPTH];
} pc_branches;

// These leave out a node whose box the line misses.
void pc_branches_push(pc_branches *branches, uint32_t node, double distance);
void pc_branches_push_pair(pc_branches *branches, const pc_line *line, const uint32_t nodes[2], const pc_bounds *first,
                           const pc_bounds *second);
// False when none is left within `reach`.
bool pc_branches_pop(pc_branches *branches, double reach, uint32_t *node);

typedef struct pc_boxed_item {
    pc_bounds bounds;
    uint32_t number;
} pc_boxed_item;

typedef struct pc_box_node {
    pc_bounds bounds;
    uint32_t first, count; // Of its items. A count of 0 means that `first` and the next node are its children.
} pc_box_node;

// {0} is empty. Fill `items`, then build.
typedef struct pc_box_tree {
    PC_ARRAY(pc_boxed_item) items;
    PC_ARRAY(pc_box_node) nodes;
} pc_box_tree;

// Drops the items whose boxes are empty or not finite, and reorders the rest. It reuses the memory of the last build.
bool pc_box_tree_build(const pc_allocator *allocator, pc_box_tree *tree, pc_error *err);
void pc_box_tree_release(const pc_allocator *allocator, pc_box_tree *tree);
static inline pc_bounds pc_box_tree_bounds(const pc_box_tree *tree) {
    return tree->nodes.count ? tree->nodes.items[0].bounds : pc_bounds_empty();
}

typedef struct pc_box_search {
    const pc_box_tree *tree;
    const pc_line *line;
    uint32_t next, end; // Among the items of the present leaf.
    pc_branches branches;
} pc_box_search;

void pc_box_search_start(pc_box_search *search, const pc_box_tree *tree, const pc_line *line);
// The next item whose box the line enters within `reach`, which may shrink from call to call.
bool pc_box_search_next(pc_box_search *search, double reach, uint32_t *number);
