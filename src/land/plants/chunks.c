// The chunks that views have come near.
#include "land/plants/plants.h"

// A chunk is a draw, so there are few of them; the least size keeps sparse kinds from having nearly empty ones.
enum { CHUNKS_IN_RANGE = 12, LEAST_SITES = 16, MAX_SITES_IN_RANGE = 2048 };

bool pc_chunks_prepare(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    const pc_vec3 size = pc_vec3_subtract(kind->area.max, kind->area.min);
    float reach = pc_min(kind->desc.range, pc_max(size.x, size.z)), sites = reach / kind->spacing;
    if (sites > MAX_SITES_IN_RANGE)
        return pc_fail(err, PC_ERROR_ARGUMENT, "plants range is %g; at a density of %g it must be at most %g",
                       kind->desc.range, kind->desc.scatter.density, MAX_SITES_IN_RANGE * kind->spacing);
    kind->chunk_sites = pc_max_u32((uint32_t)(sites / CHUNKS_IN_RANGE), LEAST_SITES);
    uint32_t across = (uint32_t)(2 * sites / (float)kind->chunk_sites) + 3;
    kind->slots =
        pc_allocate_zeroed(&engine->context.allocator, (size_t)across * across, sizeof(pc_plant_chunk *), err);
    if (kind->slots) kind->slots_across = across;
    return kind->slots;
}

static uint32_t rank_of(const pc_instance_record *record) {
    return record->traits[PC_TRAIT_RANK] * PC_PLANT_RANKS >> 16;
}

static void sort_by_rank(const pc_plant_records *from, pc_plant_records *to, uint32_t up_to[PC_PLANT_RANKS]) {
    uint32_t counts[PC_PLANT_RANKS] = {0};
    for (size_t i = 0; i < from->count; i++) counts[rank_of(&from->items[i])]++;
    for (uint32_t rank = 0, start = 0; rank < PC_PLANT_RANKS; start += counts[rank++]) up_to[rank] = start;
    for (size_t i = 0; i < from->count; i++) to->items[up_to[rank_of(&from->items[i])]++] = from->items[i];
    to->count = from->count;
}

static bool fill(pc_engine *engine, pc_plant_kind *kind, pc_plant_chunk *chunk, pc_error *err) {
    int64_t side = kind->chunk_sites, x = chunk->x * side, z = chunk->z * side;
    pc_plant_records *ranked = pc_plant_goes_by_chunks(kind) ? &kind->ranked : &chunk->records;
    if (!pc_scatter_sites(engine, kind, (pc_sites){x, z, x + side, z + side}, err)
        || !pc_array_reserve(&engine->context.allocator, ranked, kind->scattered.count, err))
        return false;
    sort_by_rank(&kind->scattered, ranked, chunk->up_to_rank);
    chunk->feet = pc_bounds_empty();
    for (size_t i = 0; i < ranked->count; i++) chunk->feet = pc_bounds_with(chunk->feet, pc_foot_of(&ranked->items[i]));
    const pc_buffer_desc buffer = {.size = ranked->count * sizeof *ranked->items, .data = ranked->items};
    return pc_stream_write(engine->device, &chunk->stream, buffer, err);
}

static size_t wrapped(int64_t place, int64_t count) { return (size_t)((place % count + count) % count); }

const pc_plant_chunk *pc_chunk_get(pc_engine *engine, pc_plant_kind *kind, int64_t x, int64_t z, pc_error *err) {
    uint32_t across = kind->slots_across;
    uint64_t frame = engine->frames->count;
    pc_plant_chunk **slot = &kind->slots[wrapped(z, across) * across + wrapped(x, across)], *chunk = NULL;
    for (pc_plant_chunk *next = *slot; next; next = next->next) {
        if (next->is_filled && next->x == x && next->z == z) {
            next->used_in = frame;
            return next;
        }
        // One that the last frame used may belong to another view that is still to come.
        if (!next->is_filled || next->used_in + 1 < frame) chunk = next;
    }
    if (!chunk) {
        chunk = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof *chunk, err);
        if (!chunk) return NULL;
        chunk->next = *slot;
        *slot = chunk;
    }
    chunk->x = x, chunk->z = z, chunk->used_in = frame;
    chunk->is_filled = fill(engine, kind, chunk, err);
    return chunk->is_filled ? chunk : NULL;
}

void pc_chunks_forget(pc_plant_kind *kind) {
    for (size_t i = 0; i < (size_t)kind->slots_across * kind->slots_across; i++)
        for (pc_plant_chunk *chunk = kind->slots[i]; chunk; chunk = chunk->next) chunk->is_filled = false;
}

void pc_chunks_release(pc_engine *engine, pc_plant_kind *kind) {
    const pc_allocator *allocator = &engine->context.allocator;
    for (size_t i = 0; i < (size_t)kind->slots_across * kind->slots_across; i++)
        for (pc_plant_chunk *chunk = kind->slots[i], *next; chunk; chunk = next) {
            next = chunk->next;
            pc_stream_release(engine->device, &chunk->stream);
            pc_release(allocator, chunk->records.items);
            pc_release(allocator, chunk);
        }
    pc_release(allocator, kind->slots);
}
