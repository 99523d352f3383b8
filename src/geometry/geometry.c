#include "geometry/geometry.h"

#include <string.h>

void pc_geometry_release(const pc_allocator *allocator, pc_geometry *geometry) {
    pc_release(allocator, geometry->positions);
    pc_release(allocator, geometry->normals);
    pc_release(allocator, geometry->tangents);
    for (int set = 0; set < PC_UV_SETS; set++) pc_release(allocator, geometry->uvs[set]);
    pc_release(allocator, geometry->colors);
    pc_release(allocator, geometry->indices);
    pc_release(allocator, geometry->influences);
    for (int kind = 0; kind < PC_MORPH_KINDS; kind++) pc_release(allocator, geometry->displacements[kind]);
    *geometry = (pc_geometry){0};
}

pc_bounds pc_geometry_bounds(const pc_geometry *geometry) {
    pc_bounds bounds = pc_bounds_empty();
    for (uint32_t i = 0; i < geometry->vertex_count; i++) bounds = pc_bounds_with(bounds, geometry->positions[i]);
    return bounds;
}

pc_mesh_desc pc_geometry_as_mesh(const pc_geometry *geometry) {
    return (pc_mesh_desc){
        .stamp = PC_STAMP,
        .topology = geometry->topology,
        .vertex_count = geometry->vertex_count,
        .positions = geometry->positions,
        .normals = geometry->normals,
        .tangents = geometry->tangents,
        .uvs = {geometry->uvs[0], geometry->uvs[1]},
        .colors = geometry->colors,
        .index_count = geometry->index_count,
        .indices = geometry->indices,
        .influence_sets = geometry->influence_sets,
        .influences = geometry->influences,
    };
}

// A new array with the chosen items, or NULL if there is no such attribute or `*ok` is or becomes false.
static inline void *gather(const pc_allocator *allocator, const void *items, size_t size, const uint32_t *sources,
                           uint32_t count, bool *ok, pc_error *err) {
    if (!items || !*ok) return NULL;
    char *out = pc_allocate(allocator, count, size, err);
    *ok = out != NULL;
    for (size_t i = 0; out && i < count; i++) memcpy(out + i * size, (const char *)items + sources[i] * size, size);
    return out;
}

static bool gather_displacements(const pc_allocator *allocator, const pc_geometry *from, const uint32_t *sources,
                                 pc_geometry *out, pc_error *err) {
    out->target_count = from->target_count;
    for (int kind = 0; kind < PC_MORPH_TANGENTS; kind++) {
        if (!from->displacements[kind]) continue;
        pc_vec3 *next = out->displacements[kind] =
            pc_allocate(allocator, out->vertex_count, from->target_count * sizeof *next, err);
        if (!next) return false;
        for (size_t target = 0; target < from->target_count; target++)
            for (uint32_t i = 0; i < out->vertex_count; i++)
                *next++ = from->displacements[kind][target * from->vertex_count + sources[i]];
    }
    return true;
}

bool pc_geometry_gather(const pc_allocator *allocator, const pc_geometry *from, const uint32_t *sources, uint32_t count,
                        pc_geometry *out, pc_error *err) {
    bool ok = true;
    out->vertex_count = count;
    out->positions = gather(allocator, from->positions, sizeof(pc_vec3), sources, count, &ok, err);
    out->normals = gather(allocator, from->normals, sizeof(pc_vec3), sources, count, &ok, err);
    for (int set = 0; set < PC_UV_SETS; set++)
        out->uvs[set] = gather(allocator, from->uvs[set], sizeof(pc_vec2), sources, count, &ok, err);
    out->colors = gather(allocator, from->colors, sizeof(pc_rgba), sources, count, &ok, err);
    out->influence_sets = from->influence_sets;
    out->influences =
        gather(allocator, from->influences, from->influence_sets * sizeof(pc_influences), sources, count, &ok, err);
    return ok && gather_displacements(allocator, from, sources, out, err);
}

pc_vec3 pc_triangle_normal(pc_vec3 a, pc_vec3 b, pc_vec3 c) {
    // Edges of length 1 keep the product within a float's range, however small or large the triangle is.
    const pc_vec3 none = {0, 0, 0};
    pc_vec3 ab = pc_vec3_normalize_or(pc_vec3_subtract(b, a), none);
    pc_vec3 ac = pc_vec3_normalize_or(pc_vec3_subtract(c, a), none);
    return pc_vec3_normalize_or(pc_vec3_cross(ab, ac), (pc_vec3){0, 1, 0});
}

// A corner shares the newest copy of its vertex if that faces the same way, which keeps the two halves of a quad
// together without a search. Returns the number of copies.
static uint32_t split_by_face(const pc_geometry *geometry, uint32_t *newest, uint32_t *sources, pc_vec3 *normals,
                              uint32_t *indices) {
    const pc_vec3 *positions = geometry->positions;
    uint32_t count = 0;
    memset(newest, 0xff, geometry->vertex_count * sizeof *newest);
    for (uint32_t first = 0; first + 2 < geometry->index_count; first += 3) {
        const uint32_t *corners = geometry->indices + first;
        pc_vec3 normal = pc_triangle_normal(positions[corners[0]], positions[corners[1]], positions[corners[2]]);
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t *copy = &newest[corners[i]];
            if (*copy >= count || normals[*copy].x != normal.x || normals[*copy].y != normal.y
                || normals[*copy].z != normal.z) {
                *copy = count++;
                sources[*copy] = corners[i];
                normals[*copy] = normal;
            }
            indices[first + i] = *copy;
        }
    }
    return count;
}

bool pc_geometry_make_flat_normals(const pc_allocator *allocator, pc_geometry *geometry, pc_error *err) {
    uint32_t corners = geometry->index_count;
    pc_geometry flat = {.topology = PC_TOPOLOGY_TRIANGLES, .index_count = corners};
    pc_geometry without_normals = *geometry;
    without_normals.normals = NULL;
    uint32_t *newest = pc_allocate(allocator, geometry->vertex_count, sizeof *newest, err);
    uint32_t *sources = pc_allocate(allocator, corners, sizeof *sources, err);
    pc_vec3 *normals = pc_allocate(allocator, corners, sizeof *normals, err);
    flat.indices = pc_allocate(allocator, corners, sizeof *flat.indices, err);
    bool ok = newest && sources && normals && flat.indices
              && pc_geometry_gather(allocator, &without_normals, sources,
                                    split_by_face(geometry, newest, sources, normals, flat.indices), &flat, err);
    flat.normals = normals;
    pc_release(allocator, newest);
    pc_release(allocator, sources);
    pc_geometry_release(allocator, ok ? geometry : &flat);
    if (ok) *geometry = flat;
    return ok;
}
