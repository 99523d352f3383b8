#include "scene/levels.h"

#include "base/fields.h"
#include "scene/model.h"
#include "scene/world.h"

#include <petrichor/detail.h>

#include <meshoptimizer.h>

enum { FEWEST_CORNERS = 24 }; // A level of eight triangles is not worth another.
static const float SHARE_KEPT = 1 / 3.0f, SHARE_WORTH_KEEPING = 0.7f;

typedef struct level {
    pc_mesh supplied; // Or else it has indices into the full mesh's vertices.
    pc_stream indices;
    uint32_t count;
    float error;
} level;

typedef struct pc_levels {
    uint32_t count;
    level items[PC_MAX_LEVELS];
} pc_levels;

uint32_t pc_level_count(const pc_mesh_record *mesh) { return 1 + (mesh->levels ? mesh->levels->count : 0); }

static pc_level whole(const pc_mesh_record *mesh, float error) {
    return (pc_level){mesh, mesh->indexed ? mesh->indices.buffer : NULL, mesh->count, error};
}

// A supplied mesh that is gone leaves its place to the level before it.
pc_level pc_level_of(const pc_engine *engine, const pc_mesh_record *mesh, uint32_t number) {
    for (; number; number--) {
        const level *item = &mesh->levels->items[number - 1];
        if (!item->supplied.generation) return (pc_level){mesh, item->indices.buffer, item->count, item->error};
        const pc_mesh_record *supplied = pc_mesh_find(engine, item->supplied, NULL);
        if (supplied && supplied->count) return whole(supplied, item->error);
    }
    return whole(mesh, 0);
}

uint32_t pc_level_within(const pc_mesh_record *mesh, float allowed, bool is_deformed) {
    uint32_t number = 0;
    if (!mesh->levels || (is_deformed && mesh->levels->items[0].supplied.generation)) return 0;
    while (number < mesh->levels->count && mesh->levels->items[number].error < allowed) number++;
    return number;
}

static void release(pc_engine *engine, pc_levels *levels) {
    for (uint32_t i = 0; levels && i < PC_MAX_LEVELS; i++) pc_stream_release(engine->device, &levels->items[i].indices);
    pc_release(&engine->context.allocator, levels);
}

void pc_levels_release(pc_engine *engine, pc_mesh_record *mesh) {
    release(engine, mesh->levels);
    mesh->levels = NULL;
}

// Takes `levels`, whether or not they are `ok`.
static bool install(pc_engine *engine, pc_mesh_record *mesh, pc_levels *levels, bool ok) {
    if (ok) pc_levels_release(engine, mesh);
    if (ok && levels->count)
        mesh->levels = levels;
    else
        release(engine, levels);
    return ok;
}

static bool check_level(const pc_engine *engine, const pc_mesh_level *levels, uint32_t i, pc_error *err) {
    return (pc_mesh_find(engine, levels[i].mesh, err)
            && pc_check_range(levels[i].error, i ? levels[i - 1].error : 0, PC_FAR, "its error", err))
           || pc_fail_within(err, "mesh level %u", i);
}

bool pc_mesh_set_levels(pc_engine *engine, pc_mesh mesh, const pc_mesh_level *levels, uint32_t count, pc_error *err) {
    pc_mesh_record *record = pc_mesh_find(engine, mesh, err);
    if (!record || !pc_check_range(count, 0, PC_MAX_LEVELS, "the count of mesh levels", err)) return false;
    if (count && !levels) return pc_fail(err, PC_ERROR_ARGUMENT, "mesh counts %u levels but has none", count);
    pc_levels *kept = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof *kept, err);
    bool ok = kept;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = check_level(engine, levels, i, err);
        kept->items[kept->count++] = (level){levels[i].mesh, .error = levels[i].error};
    }
    return install(engine, record, kept, ok);
}

// Writes about `wanted` corners, and gives their count. Seams and borders can keep the careful simplifier from getting
// below `most`, and then the one that ignores them serves.
static size_t simplify(const pc_mesh_record *mesh, const uint32_t *corners, size_t wanted, size_t most, uint32_t *out,
                       float *error) {
    const float *positions = &mesh->positions.items->x, any_error = 1;
    size_t count = mesh->count, vertices = mesh->positions.count, stride = sizeof(pc_vec3);
    size_t made = meshopt_simplify(out, corners, count, positions, vertices, stride, wanted, any_error, 0, error);
    if (made > most)
        made = meshopt_simplifySloppy(out, corners, count, positions, vertices, stride, wanted, any_error, error);
    *error *= meshopt_simplifyScale(positions, vertices, stride);
    return made;
}

// Each is made from the full mesh, so that its error is measured against that. `corners` has room for two copies of
// the mesh's.
static bool add_levels(pc_engine *engine, const pc_mesh_record *mesh, uint32_t *corners, pc_levels *levels,
                       pc_error *err) {
    uint32_t *kept = corners + mesh->count;
    for (uint32_t i = 0; i < mesh->count; i++) corners[i] = mesh->indexed ? mesh->corners.items[i] : i;
    level last = {.count = mesh->count};
    while (last.count > FEWEST_CORNERS && levels->count < PC_MAX_LEVELS) {
        float error;
        size_t most = (size_t)((float)last.count * SHARE_WORTH_KEEPING);
        size_t count = simplify(mesh, corners, (size_t)((float)last.count * SHARE_KEPT) / 3 * 3, most, kept, &error);
        if (!count || count > most) break;
        level *item = &levels->items[levels->count++];
        *item = last = (level){.count = (uint32_t)count, .error = pc_max(error, last.error)};
        if (!pc_stream_write(engine->device, &item->indices, (pc_buffer_desc){count * sizeof *kept, true, false, kept},
                             err))
            return false;
    }
    return true;
}

bool pc_mesh_make_levels(pc_engine *engine, pc_mesh mesh, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_mesh_record *record = pc_mesh_find(engine, mesh, err);
    if (!record) return false;
    if (record->topology != PC_TRIANGLES || !record->count) return true;
    pc_levels *levels = pc_allocate_zeroed(allocator, 1, sizeof *levels, err);
    uint32_t *corners = pc_allocate(allocator, record->count, 2 * sizeof *corners, err);
    bool ok = levels && corners && add_levels(engine, record, corners, levels, err);
    pc_release(allocator, corners);
    return install(engine, record, levels, ok);
}

bool pc_model_make_levels(pc_engine *engine, pc_model model, pc_error *err) {
    const pc_model_record *record = pc_model_find(engine, model, err);
    for (size_t i = 0; record && i < record->part_count; i++)
        if (record->parts[i].mesh.generation && !pc_mesh_make_levels(engine, record->parts[i].mesh, err)) return false;
    return record;
}
