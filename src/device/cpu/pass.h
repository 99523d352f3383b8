// A pass as the cpu back end runs it, in two steps that each spread over all threads:
//
//   1. Draws are cut into chunks. A chunk's job shades its vertices, clips and culls its primitives, and sorts the
//      triangles that remain by the tiles that they touch.
//   2. A tile's job draws its triangles in their original order, with the tile's depth close at hand.
//
// Neither chunks nor the tiles' places depend on the number of threads, and no lane's result on its neighbours outside
// its quad. That is why the bytes are always the same.
#pragma once

#include "base/arena.h"
#include "device/cpu/program.h"

enum {
    PC_TILE_BITS = 6,
    PC_TILE = 1 << PC_TILE_BITS, // Depth and visibility for 64x64 pixels fill a 32 KiB first-level cache.
    PC_SUBPIXEL_BITS = 8,
    PC_SUBPIXELS = 1 << PC_SUBPIXEL_BITS,
    PC_CHUNK_PRIMITIVES = 1024,
    PC_BUFFER_SLACK = 16, // Any attribute is loaded as a whole vector, which may reach this far past the last one.
};

typedef struct pc_cpu_pipeline {
    const pc_cpu_program *program;
    const pc_cpu_code *code;
    bool tests_late; // The shader can discard or set depth, so depth and stencil must wait for it.
} pc_cpu_pipeline;

typedef enum pc_draw_path {
    PC_PATH_UNSHADED, // Depth and stencil only.
    PC_PATH_DEFERRED, // Opaque: first find the triangle that each pixel shows, then shade each pixel once.
    PC_PATH_IN_ORDER, // Shade every fragment that passes, in order.
} pc_draw_path;

// The two commonest kinds of blending have code of their own.
typedef enum pc_blending { PC_BLENDS_IN_GENERAL, PC_BLENDS_OVER, PC_BLENDS_BY_ADDING } pc_blending;

typedef struct pc_cpu_draw {
    const pc_draw *call;
    const pc_pipeline_desc *state;
    pc_cpu_pipeline pipeline;
    pc_cpu_bindings bindings;
    pc_draw_path path;
    pc_blending blending;
    bool tests_depth, tests_stencil; // False where the state asks for nothing or the pass has no such target.
    uint32_t varying_stride;         // In floats: a multiple of 4.
} pc_cpu_draw;

typedef struct pc_screen_vertex {
    int32_t x, y; // In subpixels.
    float inverse_w, depth;
} pc_screen_vertex;

typedef struct pc_triangle {
    uint16_t corners[3]; // Flat varyings come from the last.
    uint16_t front;
} pc_triangle;

// The triangles that one chunk has for one tile.
typedef struct pc_bin {
    const pc_cpu_draw *draw;
    const pc_screen_vertex *vertices;
    const float *varyings;
    const pc_triangle *triangles;
    uint32_t count, tile;
    struct pc_bin *next; // First in its chunk, newest first; then in its tile, oldest first.
} pc_bin;

// A run of a draw's primitives, counted through all its instances.
typedef struct pc_chunk {
    const pc_cpu_draw *draw;
    uint64_t first;
    uint32_t count;
    pc_bin *bins;
} pc_chunk;

typedef struct pc_cpu_pass {
    const pc_device_pass *desc;
    pc_cpu_surface colors[PC_MAX_COLOR_TARGETS], depth;
    int32_t width, height;
    uint32_t tiles_across, tile_count;
    uint32_t bands; // Where tiles are too few for the threads, each is drawn as this many jobs, by rows.
    // A pass with very many primitives runs in several rounds, to bound its memory.
    bool first_round, last_round;
    pc_chunk *chunks;
    pc_bin **tiles;
    void *const *scratch;   // One for each worker.
    uint32_t tile_capacity; // What it was sized for.
    pc_workers *workers;
    pc_arena *round_memory; // Shared by the jobs, under the workers' lock, as is the flag below.
    bool out_of_memory;
} pc_cpu_pass;

// The two jobs, for one instruction set. Their `user` is the pc_cpu_pass.
typedef struct pc_cpu_kernels {
    const char *name;
    size_t (*scratch_size)(uint32_t tile_count);
    pc_job *run_chunk, *run_tile;
} pc_cpu_kernels;

PC_DECLARE_FOR_EACH_ISA(const pc_cpu_kernels, pc_kernels);

// What lasts from one pass to the next. Set the first two fields and the arenas' allocators.
typedef struct pc_cpu_runner {
    const pc_context *context;
    const pc_cpu_kernels *kernels;
    pc_arena pass_memory, round_memory;
    void *scratch[PC_MAX_THREADS];
    uint32_t tile_capacity;
} pc_cpu_runner;

bool pc_cpu_run_pass(pc_cpu_runner *runner, const pc_recorded_pass *recorded, pc_error *err);
void pc_cpu_runner_release(pc_cpu_runner *runner);
// Works out how a draw will run, and makes its textures ready to be sampled. `previous` may be NULL.
bool pc_cpu_prepare_draw(pc_arena *arena, const pc_recorded_pass *recorded, const pc_draw *call,
                         const pc_cpu_draw *previous, pc_cpu_draw *out, pc_error *err);

static inline uint32_t pc_corner_count(pc_topology topology) {
    return topology == PC_TOPOLOGY_TRIANGLES ? 3 : topology == PC_TOPOLOGY_LINES ? 2 : 1;
}
