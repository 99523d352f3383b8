#include "scene/mesh.h"

#include "geometry/shape.h"
#include "scene/levels.h"
#include "scene/world.h"

#include <string.h>

pc_mesh_desc pc_mesh_defaults(void) { return (pc_mesh_desc){.stamp = PC_STAMP, .topology = PC_TOPOLOGY_TRIANGLES}; }

pc_mesh_record *pc_mesh_find(const pc_engine *engine, pc_mesh mesh, pc_error *err) {
    return pc_pool_find(&engine->world->meshes, mesh.slot, mesh.generation, err);
}

static bool check_mesh(const pc_mesh_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "mesh", err)
        || !pc_check_range(desc->topology, 0, PC_TOPOLOGY_POINTS, "mesh topology", err))
        return false;
    if (!desc->positions || !desc->vertex_count) return pc_fail(err, PC_ERROR_ARGUMENT, "mesh has no positions");
    if (!desc->indices && desc->index_count)
        return pc_fail(err, PC_ERROR_ARGUMENT, "mesh counts %u indices but has none", desc->index_count);
    uint32_t count = pc_corners_of(desc);
    uint32_t corners = desc->topology == PC_TOPOLOGY_TRIANGLES ? 3 : desc->topology == PC_TOPOLOGY_LINES ? 2 : 1;
    if (count % corners)
        return pc_fail(err, PC_ERROR_ARGUMENT, "mesh has %u %s; its topology needs a multiple of %u", count,
                       desc->indices ? "indices" : "vertices", corners);
    for (uint32_t i = 0; desc->indices && i < count; i++)
        if (desc->indices[i] >= desc->vertex_count)
            return pc_fail(err, PC_ERROR_ARGUMENT, "mesh index %u is %u, but there are %u vertices", i,
                           desc->indices[i], desc->vertex_count);
    for (uint32_t i = 0; i < desc->vertex_count; i++)
        if (!pc_vec3_is_finite(desc->positions[i]))
            return pc_fail(err, PC_ERROR_ARGUMENT, "mesh position %u is not finite", i);
    return pc_check_motion(desc, err);
}

static bool same_point(pc_vec3 a, pc_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static int grid_step(float at, float min, float max) {
    float share = (at - min) / (max - min); // NaN for a flat mesh, which takes the last step.
    return share < 1 ? (int)(share * PC_MESH_GRID) : PC_MESH_GRID - 1;
}

static int cell_of(pc_bounds bounds, pc_vec3 p) {
    int x = grid_step(p.x, bounds.min.x, bounds.max.x), y = grid_step(p.y, bounds.min.y, bounds.max.y);
    return (grid_step(p.z, bounds.min.z, bounds.max.z) * PC_MESH_GRID + y) * PC_MESH_GRID + x;
}

// Only vertices that are drawn count: a file's primitives often share one array.
static void measure(pc_world *world, pc_mesh_record *mesh, const pc_mesh_desc *desc) {
    pc_bounds bounds = pc_bounds_empty();
    for (uint32_t i = 0; i < mesh->count; i++) bounds = pc_bounds_with(bounds, desc->positions[pc_corner_at(desc, i)]);
    pc_vec3 center = pc_bounds_center(bounds);
    float radius_squared = 0;
    for (int i = 0; i < PC_MESH_CELLS; i++) mesh->cells[i] = pc_bounds_empty();
    for (uint32_t i = 0; i < mesh->count; i++) {
        pc_vec3 position = desc->positions[pc_corner_at(desc, i)];
        pc_bounds *cell = &mesh->cells[cell_of(bounds, position)];
        *cell = pc_bounds_with(*cell, position);
        pc_vec3 offset = pc_vec3_subtract(position, center);
        radius_squared = pc_max(radius_squared, pc_vec3_dot(offset, offset));
    }
    // A new mesh is on no node yet, so scenes need not look for it.
    bool resized = !same_point(bounds.min, mesh->bounds.min) || !same_point(bounds.max, mesh->bounds.max);
    if (resized && mesh->handle.generation) mesh->resized_at = ++world->mesh_clock;
    mesh->bounds = bounds;
    mesh->radius = sqrtf(radius_squared);
}

static bool keep_copies(const pc_allocator *allocator, pc_mesh_record *mesh, const pc_mesh_desc *desc, pc_error *err) {
    mesh->positions.count = desc->vertex_count;
    mesh->corners.count = desc->index_count;
    if (mesh->is_borrowed) {
        mesh->positions.items = (pc_vec3 *)desc->positions;
        mesh->corners.items = (uint32_t *)desc->indices;
        return true;
    }
    if (!pc_array_reserve(allocator, &mesh->positions, desc->vertex_count, err)
        || !pc_array_reserve(allocator, &mesh->corners, desc->index_count, err)) {
        mesh->positions.count = mesh->corners.count = 0;
        return false;
    }
    memcpy(mesh->positions.items, desc->positions, desc->vertex_count * sizeof(pc_vec3));
    if (desc->index_count) memcpy(mesh->corners.items, desc->indices, desc->index_count * sizeof(uint32_t));
    return true;
}

static bool upload(pc_engine *engine, pc_mesh_record *mesh, const pc_mesh_desc *desc, pc_error *err) {
    const void *arrays[PC_MESH_ARRAYS] = {desc->positions, desc->normals, desc->tangents,
                                          desc->uvs[0],    desc->uvs[1],  desc->colors};
    mesh->count = 0;
    mesh->version++;
    pc_levels_release(engine, mesh);
    if (!pc_motion_store(engine, &mesh->motion, desc, err) || !keep_copies(&engine->context.allocator, mesh, desc, err))
        return false;
    for (pc_mesh_array i = 0; i < PC_MESH_ARRAYS; i++) {
        size_t size = arrays[i] ? (size_t)desc->vertex_count * pc_mesh_array_width(i) * sizeof(float) : 0;
        const pc_buffer_desc buffer = {
            .size = size, .dynamic = desc->dynamic, .data = arrays[i], .borrows = mesh->is_borrowed};
        if (!pc_stream_write(engine->device, &mesh->arrays[i], buffer, err)) return false;
        mesh->has[i] = arrays[i];
    }
    const pc_buffer_desc indices = {desc->index_count * sizeof(uint32_t), true, desc->dynamic, desc->indices,
                                    mesh->is_borrowed};
    if (!pc_stream_write(engine->device, &mesh->indices, indices, err)) return false;
    mesh->topology = desc->topology;
    mesh->indexed = desc->indices;
    mesh->count = pc_corners_of(desc);
    measure(engine->world, mesh, desc);
    return true;
}

// A mesh that can be posed is welded, unless it is dynamic: welding allocates, which each update would have to do too.
static bool upload_first(pc_engine *engine, pc_mesh_record *mesh, const pc_mesh_desc *desc, pc_error *err) {
    if (desc->dynamic || (!desc->influence_sets && !desc->target_count)) return upload(engine, mesh, desc, err);
    uint32_t *indices = pc_weld_vertices(&engine->context.allocator, desc, err);
    pc_mesh_desc welded = *desc;
    welded.indices = indices;
    welded.index_count = pc_corners_of(desc);
    bool ok = indices && upload(engine, mesh, &welded, err);
    pc_release(&engine->context.allocator, indices);
    return ok;
}

bool pc_mesh_make(pc_engine *engine, const pc_mesh_desc *desc, bool lends, pc_mesh *out, pc_error *err) {
    pc_mesh handle = *out = (pc_mesh){0};
    if (!check_mesh(desc, err)) return false;
    pc_mesh_record *mesh = pc_pool_add(&engine->world->meshes, &handle.slot, &handle.generation, err);
    if (mesh) mesh->is_borrowed = lends && !desc->influence_sets && !desc->target_count;
    if (!mesh || !upload_first(engine, mesh, desc, err)) {
        pc_mesh_destroy(engine, handle);
        return false;
    }
    *out = mesh->handle = handle;
    return true;
}

bool pc_mesh_create(pc_engine *engine, const pc_mesh_desc *desc, pc_mesh *out, pc_error *err) {
    return pc_mesh_make(engine, desc, false, out, err);
}

static void release_arrays(pc_engine *engine, pc_mesh_record *mesh) {
    for (pc_mesh_array i = 0; i < PC_MESH_ARRAYS; i++) pc_stream_release(engine->device, &mesh->arrays[i]);
    pc_stream_release(engine->device, &mesh->indices);
    if (!mesh->is_borrowed) {
        pc_release(&engine->context.allocator, mesh->positions.items);
        pc_release(&engine->context.allocator, mesh->corners.items);
    }
    memset(&mesh->positions, 0, sizeof mesh->positions);
    memset(&mesh->corners, 0, sizeof mesh->corners);
    mesh->is_borrowed = false;
}

bool pc_mesh_from_shape(pc_engine *engine, const pc_shape *shape, pc_mesh *out, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    *out = (pc_mesh){0};
    pc_geometry geometry;
    if (!pc_shape_build(allocator, shape, &geometry, err)) return false;
    const pc_mesh_desc desc = pc_geometry_as_mesh(&geometry);
    bool ok = pc_mesh_create(engine, &desc, out, err);
    pc_geometry_release(allocator, &geometry);
    return ok;
}

bool pc_mesh_update(pc_engine *engine, pc_mesh mesh, const pc_mesh_desc *desc, pc_error *err) {
    pc_mesh_record *record = pc_mesh_find(engine, mesh, err);
    if (!record || !check_mesh(desc, err)) return false;
    // Its posed bounds may change though those at rest do not. After a failed update it had none.
    if (record->motion.set_count || record->motion.targets.count || desc->influence_sets || desc->target_count
        || !record->count)
        record->resized_at = ++engine->world->mesh_clock;
    if (record->is_borrowed) release_arrays(engine, record);
    return upload(engine, record, desc, err);
}

void pc_mesh_destroy(pc_engine *engine, pc_mesh mesh) {
    pc_mesh_record *record = pc_mesh_find(engine, mesh, NULL);
    if (!record) return;
    release_arrays(engine, record);
    pc_mesh_release_tree(engine, record);
    pc_levels_release(engine, record);
    pc_motion_release(engine, &record->motion);
    pc_pool_remove(&engine->world->meshes, mesh.slot);
    engine->world->mesh_clock++;
}
