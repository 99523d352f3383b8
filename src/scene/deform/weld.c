// Files often give each triangle three vertices of its own. New indices let a pass pose each distinct one once.
#include "scene/deform/motion.h"

#include "base/random.h"

#include <string.h>

static bool same_item(const void *array, size_t size, size_t a, size_t b) {
    return !array || memcmp((const char *)array + a * size, (const char *)array + b * size, size) == 0;
}

static bool same_vertex(const pc_mesh_desc *desc, size_t a, size_t b) {
    bool same = same_item(desc->positions, sizeof(pc_vec3), a, b) && same_item(desc->normals, sizeof(pc_vec3), a, b)
                && same_item(desc->tangents, sizeof(pc_vec4), a, b) && same_item(desc->uvs[0], sizeof(pc_vec2), a, b)
                && same_item(desc->uvs[1], sizeof(pc_vec2), a, b) && same_item(desc->colors, sizeof(pc_rgba), a, b)
                && same_item(desc->influences, desc->influence_sets * sizeof(pc_influences), a, b);
    for (uint32_t i = 0; same && i < desc->target_count; i++)
        same = same_item(desc->targets[i].positions, sizeof(pc_vec3), a, b)
               && same_item(desc->targets[i].normals, sizeof(pc_vec3), a, b)
               && same_item(desc->targets[i].tangents, sizeof(pc_vec3), a, b);
    return same;
}

static size_t hash_position(const pc_vec3 *position) {
    uint32_t words[3];
    memcpy(words, position, sizeof words);
    return (size_t)pc_hash(pc_hash(pc_hash(words[0]) + words[1]) + words[2]);
}

// Finds the first vertex that equals each. `table` starts as zeros, and holds one more than a vertex's number.
static void find_twins(const pc_mesh_desc *desc, uint32_t *twins, uint32_t *table, size_t table_size) {
    enum { MAX_TRIES = 8 }; // A twin that is missed costs only time, so a crowded place is not searched to its end.
    for (uint32_t vertex = 0; vertex < desc->vertex_count; vertex++) {
        twins[vertex] = vertex;
        size_t home = hash_position(&desc->positions[vertex]) % table_size;
        for (size_t i = 0; i < MAX_TRIES; i++) {
            uint32_t *entry = &table[(home + i) % table_size];
            if (!*entry) *entry = vertex + 1;
            if (!same_vertex(desc, *entry - 1, vertex)) continue;
            twins[vertex] = *entry - 1;
            break;
        }
    }
}

uint32_t *pc_weld_vertices(const pc_allocator *allocator, const pc_mesh_desc *desc, pc_error *err) {
    size_t corners = pc_corners_of(desc), vertices = desc->vertex_count, table_size = 2 * vertices;
    uint32_t *indices = pc_allocate_zeroed(allocator, corners + vertices + table_size, sizeof *indices, err);
    if (!indices) return NULL;
    uint32_t *twins = indices + corners;
    find_twins(desc, twins, twins + vertices, table_size);
    for (uint32_t i = 0; i < corners; i++) indices[i] = twins[pc_corner_at(desc, i)];
    return indices;
}
