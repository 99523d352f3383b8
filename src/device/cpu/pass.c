// Shares out the work of a pass.
#include "device/cpu/pass.h"

#include "base/scalar.h"

#include <string.h>

// A round ends at whichever comes first. Its vertices and bins then take some tens of megabytes at most.
enum { ROUND_PRIMITIVES = 256 * 1024, ROUND_CHUNKS = 4096 };

// The next primitive to be given to a chunk.
typedef struct progress {
    const pc_cpu_draw *draw, *end;
    uint64_t primitive;
} progress;

static void release_scratch(pc_cpu_runner *runner) {
    for (uint32_t worker = 0; worker < PC_MAX_THREADS; worker++) {
        pc_release(&runner->context->allocator, runner->scratch[worker]);
        runner->scratch[worker] = NULL;
    }
    runner->tile_capacity = 0;
}

static bool reserve_scratch(pc_cpu_runner *runner, uint32_t tile_count, pc_error *err) {
    if (tile_count <= runner->tile_capacity) return true;
    size_t size = runner->kernels->scratch_size(tile_count);
    release_scratch(runner);
    for (uint32_t worker = 0; worker < pc_workers_count(runner->context->workers); worker++) {
        runner->scratch[worker] = pc_allocate_zeroed(&runner->context->allocator, 1, size, err);
        if (!runner->scratch[worker]) return false;
    }
    runner->tile_capacity = tile_count;
    return true;
}

void pc_cpu_runner_release(pc_cpu_runner *runner) {
    release_scratch(runner);
    pc_arena_release(&runner->round_memory);
    pc_arena_release(&runner->pass_memory);
}

static pc_cpu_surface open_target(pc_surface surface, pc_load load) {
    return pc_cpu_texture_open_to_write(surface.texture->native, surface.layer, surface.level, load == PC_LOAD_CLEAR);
}

static void open_targets(pc_cpu_pass *pass) {
    const pc_device_pass *desc = pass->desc;
    for (uint32_t i = 0; i < desc->color_count; i++)
        pass->colors[i] = open_target(desc->colors[i].surface, desc->colors[i].load);
    pc_surface depth = desc->depth.surface;
    if (!depth.texture) return;
    // Depth that starts afresh and is then discarded never leaves the tiles, unless it must outlast a round.
    bool transient = desc->depth.discard && desc->depth.load != PC_LOAD_KEEP && pass->last_round;
    pass->depth = transient ? pc_cpu_texture_surface(depth.texture->native, depth.layer, depth.level)
                            : open_target(depth, desc->depth.load);
}

static uint32_t cut_chunks(progress *at, pc_chunk *chunks) {
    uint32_t count = 0;
    for (uint32_t primitives = 0; at->draw < at->end && count < ROUND_CHUNKS && primitives < ROUND_PRIMITIVES;) {
        const pc_draw *call = at->draw->call;
        uint64_t left =
            (uint64_t)(call->count / pc_corner_count(at->draw->state->topology)) * call->instance_count - at->primitive;
        uint32_t taken = left < PC_CHUNK_PRIMITIVES ? (uint32_t)left : PC_CHUNK_PRIMITIVES;
        if (taken) chunks[count++] = (pc_chunk){at->draw, at->primitive, taken, NULL};
        primitives += taken;
        *at =
            taken == left ? (progress){at->draw + 1, at->end, 0} : (progress){at->draw, at->end, at->primitive + taken};
    }
    return count;
}

// Going backwards and pushing to the front leaves each tile's bins in the order in which they were drawn.
static void hand_bins_to_tiles(pc_cpu_pass *pass, uint32_t chunk_count) {
    memset(pass->tiles, 0, pass->tile_count * sizeof(pc_bin *));
    while (chunk_count-- > 0) {
        for (pc_bin *bin = pass->chunks[chunk_count].bins, *older = NULL; bin; bin = older) {
            older = bin->next;
            bin->next = pass->tiles[bin->tile];
            pass->tiles[bin->tile] = bin;
        }
    }
}

static bool run_rounds(const pc_cpu_kernels *kernels, pc_cpu_pass *pass, progress at, pc_error *err) {
    for (pass->first_round = true; !pass->last_round; pass->first_round = false) {
        uint32_t chunk_count = cut_chunks(&at, pass->chunks);
        pass->last_round = at.draw == at.end;
        pc_workers_run(pass->workers, chunk_count, kernels->run_chunk, pass);
        if (!pass->out_of_memory) {
            if (pass->first_round) open_targets(pass);
            hand_bins_to_tiles(pass, chunk_count);
            pc_workers_run(pass->workers, pass->tile_count * pass->bands, kernels->run_tile, pass);
        }
        pc_arena_reset(pass->round_memory);
        if (pass->out_of_memory) return pc_fail(err, PC_ERROR_MEMORY, "out of memory for the triangles of the pass");
    }
    return true;
}

static uint32_t count_bands(uint32_t tile_count, uint32_t threads) {
    enum { MAX_BANDS = 8 }; // Each sets up all of its tile's triangles again.
    return pc_min_u32((threads + tile_count - 1) / tile_count, MAX_BANDS);
}

static bool prepare_and_run(pc_cpu_runner *runner, const pc_recorded_pass *recorded, pc_error *err) {
    pc_cpu_pass pass = {.desc = &recorded->desc,
                        .width = (int32_t)recorded->width,
                        .height = (int32_t)recorded->height,
                        .tiles_across = (recorded->width + PC_TILE - 1) / PC_TILE,
                        .scratch = runner->scratch,
                        .workers = runner->context->workers,
                        .round_memory = &runner->round_memory};
    pass.tile_count = pass.tiles_across * ((recorded->height + PC_TILE - 1) / PC_TILE);
    pass.bands = count_bands(pass.tile_count, pc_workers_count(pass.workers));
    pc_arena *arena = &runner->pass_memory;
    pass.chunks = pc_arena_allocate(arena, ROUND_CHUNKS, sizeof(pc_chunk), err);
    pass.tiles = pc_arena_allocate(arena, pass.tile_count, sizeof(pc_bin *), err);
    pc_cpu_draw *draws = pc_arena_allocate(arena, recorded->draw_count, sizeof *draws, err);
    if (!pass.chunks || !pass.tiles || !draws || !reserve_scratch(runner, pass.tile_count, err)) return false;
    pass.tile_capacity = runner->tile_capacity;
    for (size_t i = 0; i < recorded->draw_count; i++)
        if (!pc_cpu_prepare_draw(arena, recorded, &recorded->draws[i], i ? &draws[i - 1] : NULL, &draws[i], err))
            return false;
    return run_rounds(runner->kernels, &pass, (progress){draws, draws + recorded->draw_count, 0}, err);
}

bool pc_cpu_run_pass(pc_cpu_runner *runner, const pc_recorded_pass *recorded, pc_error *err) {
    bool ok = prepare_and_run(runner, recorded, err);
    pc_arena_reset(&runner->pass_memory);
    return ok;
}
