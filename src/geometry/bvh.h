// A balanced tree of boxes whose items can be added, moved and removed, each in logarithmic time.
#pragma once

#include "base/memory.h"
#include "geometry/box_tree.h"
#include "geometry/frustum.h"

// Nodes are named by their index, and 0 is none.
typedef struct pc_bvh_node {
    pc_bounds bounds;
    pc_bounds home; // Of a leaf: where it was when its place in the tree was chosen.
    void *item;
    uint32_t parent; // Of a free node: the next free one.
    uint32_t children[2];
    uint32_t height; // 0 for a leaf.
} pc_bvh_node;

// {0} is empty.
typedef struct pc_bvh {
    PC_ARRAY(pc_bvh_node) nodes;
    uint32_t root, free_list;
} pc_bvh;

// Bounds must be finite and not empty. `*leaf` names the item until it is removed.
bool pc_bvh_insert(const pc_allocator *allocator, pc_bvh *bvh, pc_bounds bounds, void *item, uint32_t *leaf,
                   pc_error *err);
void pc_bvh_move(pc_bvh *bvh, uint32_t leaf, pc_bounds bounds);
void pc_bvh_remove(pc_bvh *bvh, uint32_t leaf);
// Whichever of those three brings `*leaf`, which may be 0, to these bounds. Any that are empty or not finite leave it
// 0.
bool pc_bvh_place(const pc_allocator *allocator, pc_bvh *bvh, pc_bounds bounds, void *item, uint32_t *leaf,
                  pc_error *err);
void pc_bvh_release(const pc_allocator *allocator, pc_bvh *bvh);

pc_bounds pc_bvh_bounds(const pc_bvh *bvh);
// Walks the leaves that touch `frustum`, or all of them if it is NULL. Pass 0 to get the first; 0 is the end.
uint32_t pc_bvh_next(const pc_bvh *bvh, const pc_frustum *frustum, uint32_t leaf);
// Walks the leaves that a line enters within `reach`, nearer branches first. `reach` may shrink on the way. 0 is the
// end.
void pc_bvh_start_along(const pc_bvh *bvh, const pc_line *line, pc_branches *branches);
uint32_t pc_bvh_next_along(const pc_bvh *bvh, const pc_line *line, double reach, pc_branches *branches);
static inline void *pc_bvh_item(const pc_bvh *bvh, uint32_t leaf) { return bvh->nodes.items[leaf].item; }
static inline pc_bounds pc_bvh_leaf_bounds(const pc_bvh *bvh, uint32_t leaf) { return bvh->nodes.items[leaf].bounds; }
