// The entry points of the vector code.
#include "device/cpu/vector/chunk.h"
#include "device/cpu/vector/tile.h"

// It starts as zeros. Each job leaves its counts, and the tile's `shown`, zero again for the next.
typedef struct scratch {
    pc_tile tile;
    pc_chunk_work work;
    uint32_t room[]; // For the arrays of `work` that grow with the number of tiles.
} scratch;

// One triangle can add to every tile after the bins were last found to have room.
static size_t scratch_size(uint32_t tile_count) {
    return sizeof(scratch) + (2 * tile_count + 1) * sizeof(uint32_t)
           + (PC_BINNED_TRIANGLES + tile_count) * sizeof(pc_binned_triangle);
}

static void run_chunk(void *user, uint32_t index, uint32_t worker) {
    pc_cpu_pass *pass = user;
    scratch *memory = pass->scratch[worker];
    pc_chunk_work *work = &memory->work;
    work->pass = pass;
    work->chunk = &pass->chunks[index];
    work->tile_counts = memory->room;
    work->used_tiles = work->tile_counts + pass->tile_capacity;
    work->binned = (pc_binned_triangle *)(work->used_tiles + pass->tile_capacity + 1);
    pc_float_mode callers = pc_enter_float_mode();
    pc_bin_chunk(work);
    pc_leave_float_mode(callers);
}

static void run_tile(void *user, uint32_t index, uint32_t worker) {
    const pc_cpu_pass *pass = user;
    pc_float_mode callers = pc_enter_float_mode();
    pc_draw_tile(&((scratch *)pass->scratch[worker])->tile, pass, index);
    pc_leave_float_mode(callers);
}

const pc_cpu_kernels PC_FOR_THIS_ISA(pc_kernels) = {PC_ISA_NAME, scratch_size, run_chunk, run_tile};
