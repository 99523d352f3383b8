#include "scene/levels.h"

#include "base/fields.h"
#include "scene/world.h"

#include <petrichor/detail.h>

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

void pc_levels_release(pc_engine *engine, pc_mesh_record *mesh) {
    for (uint32_t i = 1; i < pc_level_count(mesh); i++)
        pc_stream_release(engine->device, &mesh->levels->items[i - 1].indices);
    pc_release(&engine->context.allocator, mesh->levels);
    mesh->levels = NULL;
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
    for (uint32_t i = 0; i < count; i++)
        if (!check_level(engine, levels, i, err)) return false;
    pc_levels *kept = count ? pc_allocate_zeroed(&engine->context.allocator, 1, sizeof *kept, err) : NULL;
    if (count && !kept) return false;
    for (uint32_t i = 0; i < count; i++) kept->items[kept->count++] = (level){levels[i].mesh, .error = levels[i].error};
    pc_levels_release(engine, record);
    record->levels = kept;
    return true;
}

bool pc_levels_append(pc_engine *engine, pc_mesh_record *mesh, const uint32_t *corners, uint32_t count, float error,
                      pc_error *err) {
    pc_stream indices = {0};
    if (!pc_stream_write(engine->device, &indices, (pc_buffer_desc){count * sizeof *corners, true, .data = corners},
                         err))
        return false;
    if (!mesh->levels) mesh->levels = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof *mesh->levels, err);
    if (mesh->levels)
        mesh->levels->items[mesh->levels->count++] = (level){.indices = indices, .count = count, .error = error};
    else
        pc_stream_release(engine->device, &indices);
    return mesh->levels;
}
