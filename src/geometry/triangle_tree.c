#include "geometry/triangle_tree.h"

static void fetch(pc_triangles triangles, size_t triangle, pc_vec3 out[3]) {
    for (size_t i = 0, corner = 3 * triangle; i < 3; i++, corner++)
        out[i] = triangles.positions[triangles.corners ? triangles.corners[corner] : corner];
}

bool pc_triangle_tree_build(const pc_allocator *allocator, pc_box_tree *tree, pc_triangles triangles, pc_error *err) {
    if (!pc_array_reserve(allocator, &tree->items, triangles.count, err)) return false;
    tree->items.count = triangles.count;
    for (uint32_t i = 0; i < triangles.count; i++) {
        pc_vec3 p[3];
        fetch(triangles, i, p);
        tree->items.items[i] = (pc_boxed_item){pc_bounds_with(pc_bounds_with((pc_bounds){p[0], p[0]}, p[1]), p[2]), i};
    }
    return pc_box_tree_build(allocator, tree, err);
}

bool pc_triangle_tree_search(const pc_box_tree *tree, pc_triangles triangles, const pc_triangle_query *query,
                             pc_line_hit *nearest, uint32_t *triangle) {
    bool found = false;
    pc_box_search search;
    pc_box_search_start(&search, tree, query->local_line);
    for (uint32_t number; pc_box_search_next(&search, nearest->distance, &number);) {
        pc_vec3 corners[3];
        pc_line_hit hit;
        fetch(triangles, number, corners);
        if (!pc_line_meets(query->line, corners, query->matrix, &hit) || hit.distance > nearest->distance
            || (!query->backs && hit.is_clockwise != query->fronts_are_clockwise))
            continue;
        *nearest = hit;
        *triangle = number;
        found = true;
    }
    return found;
}
