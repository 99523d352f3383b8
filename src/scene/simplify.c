// Making a mesh's levels of detail, through meshoptimizer.
#include "base/scalar.h"
#include "scene/levels.h"
#include "scene/model.h"
#include "scene/world.h"

#include <petrichor/detail.h>

#include <meshoptimizer.h>

enum { FEWEST_CORNERS = 24 }; // A level of eight triangles is not worth another.
static const float SHARE_KEPT = 1 / 3.0f, SHARE_WORTH_KEEPING = 0.7f;

typedef struct attempt {
    uint32_t *corners;
    size_t count;
    float error;
} attempt;

// Seams and borders can keep the careful simplifier from getting below `most` corners, or make it stray far to get
// there. Then the one that ignores them serves.
static attempt simplify(const pc_mesh_record *mesh, uint32_t *corners, size_t wanted, size_t most) {
    const float *positions = &mesh->positions.items->x, any_error = 1, price_of_seams = 2;
    size_t count = mesh->count, vertices = mesh->positions.count, stride = sizeof(pc_vec3);
    attempt careful = {.corners = corners + count}, sloppy = {.corners = corners + 2 * count};
    careful.count = meshopt_simplify(careful.corners, corners, count, positions, vertices, stride, wanted, any_error, 0,
                                     &careful.error);
    sloppy.count = meshopt_simplifySloppy(sloppy.corners, corners, count, positions, vertices, stride,
#if MESHOPTIMIZER_VERSION >= 250
                                          NULL, // From 0.25 on it takes vertices to lock.
#endif
                                          wanted, any_error, &sloppy.error);
    attempt best = careful.count > most || careful.error > price_of_seams * sloppy.error ? sloppy : careful;
    best.error *= meshopt_simplifyScale(positions, vertices, stride);
    return best;
}

// Each is made from the full mesh, so that its error is measured against that. `corners` has room for three copies of
// the mesh's.
static bool add_levels(pc_engine *engine, pc_mesh_record *mesh, uint32_t *corners, pc_error *err) {
    for (uint32_t i = 0; i < mesh->count; i++) corners[i] = pc_mesh_corner(mesh, i);
    for (attempt last = {.count = mesh->count}; last.count > FEWEST_CORNERS && pc_level_count(mesh) <= PC_MAX_LEVELS;) {
        size_t most = (size_t)((float)last.count * SHARE_WORTH_KEEPING);
        attempt next = simplify(mesh, corners, (size_t)((float)last.count * SHARE_KEPT) / 3 * 3, most);
        if (!next.count || next.count > most) break;
        next.error = pc_max(next.error, last.error);
        if (!pc_levels_append(engine, mesh, next.corners, (uint32_t)next.count, next.error, err)) return false;
        last = next;
    }
    return true;
}

bool pc_mesh_make_levels(pc_engine *engine, pc_mesh mesh, pc_error *err) {
    pc_mesh_record *record = pc_mesh_find(engine, mesh, err);
    if (!record) return false;
    pc_levels_release(engine, record);
    if (record->topology != PC_TOPOLOGY_TRIANGLES || !record->count) return true;
    uint32_t *corners = pc_allocate(&engine->context.allocator, record->count, 3 * sizeof *corners, err);
    bool ok = corners && add_levels(engine, record, corners, err);
    pc_release(&engine->context.allocator, corners);
    return ok;
}

bool pc_model_make_levels(pc_engine *engine, pc_model model, pc_error *err) {
    const pc_model_record *record = pc_model_find(engine, model, err);
    for (size_t i = 0; record && i < record->part_count; i++)
        if (record->parts[i].mesh.generation && !pc_mesh_make_levels(engine, record->parts[i].mesh, err)) return false;
    return record;
}
