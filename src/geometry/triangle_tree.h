// The nearest of a mesh's triangles along a line.
#pragma once

#include "geometry/box_tree.h"

typedef struct pc_triangles {
    const pc_vec3 *positions;
    const uint32_t *corners; // NULL takes the positions in order.
    uint32_t count;
} pc_triangles;

bool pc_triangle_tree_build(const pc_allocator *allocator, pc_box_tree *tree, pc_triangles triangles, pc_error *err);

// A line, and how a mesh lies in its space.
typedef struct pc_triangle_query {
    const pc_line *line;
    const pc_line *local_line; // From pc_line_before().
    const pc_mat4 *matrix;
    bool fronts_are_clockwise, backs;
} pc_triangle_query;

// Replaces `*nearest` and `*triangle` if it finds a hit at no more than `nearest->distance`.
bool pc_triangle_tree_search(const pc_box_tree *tree, pc_triangles triangles, const pc_triangle_query *query,
                             pc_line_hit *nearest, uint32_t *triangle);
