// The vertices or fragments that one call of a shader works on.
#pragma once

#include "device/cpu/program.h"
#include "device/cpu/vector/simd.h"

// Two vectors at a time give the processor independent work, and halve the cost of each call and uniform branch.
enum { PC_PARTS = 2, PC_LANES = PC_PARTS * PC_WIDTH, PC_QUADS = PC_LANES / 4 };

// Runs a statement for each vector k of a batch. A loop would do, but costs the compiler ten times as long.
// clang-format off
#define EACH(...) do { { enum { k = 0 }; __VA_ARGS__; } { enum { k = 1 }; __VA_ARGS__; } } while (0)
// clang-format on

PC_INLINE bool pc_any(const vint mask[PC_PARTS]) { return vi_any(mask[0] | mask[1]); }

typedef enum pc_level_mode {
    PC_LEVEL_FROM_QUAD,
    PC_LEVEL_BIASED,
    PC_LEVEL_GIVEN,
    PC_LEVEL_FROM_GRADIENTS,
} pc_level_mode;

// The 2x2 texels that each lane reads in one level. Weights are 0 to 255, in both halves of a lane.
typedef struct pc_taps {
    vint top[PC_PARTS], bottom[PC_PARTS]; // The index of the left texel of each pair.
    vint rightward[PC_PARTS], downward[PC_PARTS];
} pc_taps;

typedef struct pc_footprint {
    pc_taps finer, coarser;
    vint coarser_weight[PC_PARTS];
    bool has_coarser;
    // What it was worked out for. The maps of a material are mostly read at the same place, and then share it.
    uint64_t addressing;
    pc_level_mode mode;
    vfloat at[3][PC_PARTS], level[PC_PARTS];
} pc_footprint;

// The arguments and the result of a texture function. Integers travel as the bits of floats.
typedef struct pc_lookup {
    vfloat at[3][PC_PARTS], reference[PC_PARTS];
    vfloat level[PC_PARTS]; // Or its bias.
    vfloat along_x[3][PC_PARTS], along_y[3][PC_PARTS];
    vfloat texel[4][PC_PARTS];
    pc_footprint footprint;
} pc_lookup;

// The triangle that a quad of fragments belongs to.
typedef struct pc_quad_source {
    const float *corners[3]; // The varyings of its vertices.
    int32_t front;           // A mask.
} pc_quad_source;

struct pc_batch {
    const pc_cpu_bindings *bindings;
    pc_lookup lookup;
    union {
        struct { // In the vertex stage.
            vint attributes[PC_MAX_ATTRIBUTES * 4][PC_PARTS], vertex_index[PC_PARTS], instance_index[PC_PARTS];
            vfloat position[4][PC_PARTS], point_size[PC_PARTS], varyings[PC_MAX_VARYINGS][PC_PARTS];
        };
        struct { // In the fragment stage. Each quad may come from a different triangle.
            pc_quad_source sources[PC_QUADS];
            int32_t quad_x[PC_QUADS], quad_y[PC_QUADS]; // The pixel of its first lane.
            bool is_strip;                              // Its quads lie side by side, from left to right.
            vfloat weights[2][PC_PARTS];                // Of the second and third corner, corrected for perspective.
            vfloat frag_coord[4][PC_PARTS];             // A shader that sets gl_FragDepth overwrites z.
            vint covered[PC_PARTS];
            vfloat colors[PC_MAX_COLOR_TARGETS][4][PC_PARTS];
        };
    };
};

PC_INLINE vint pc_front_facing(const pc_batch *batch, int k) {
    return FROM_QUADS((qint){0} + batch->sources[k * PC_VECTOR_QUADS + q].front);
}

// Bit c of `channels` is set if the shader uses channel c of the texel; the others need not be filled.
#define pc_sample PC_FOR_THIS_ISA(pc_sample)
void pc_sample(pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode, int32_t offset_x, int32_t offset_y,
               uint32_t channels);
#define pc_fetch PC_FOR_THIS_ISA(pc_fetch)
void pc_fetch(pc_lookup *lookup, const pc_cpu_sampler *sampler, uint32_t channels);
// Level 0 of a 2D texture, at the fragment's own pixel plus an offset.
#define pc_fetch_near_pixel PC_FOR_THIS_ISA(pc_fetch_near_pixel)
void pc_fetch_near_pixel(pc_batch *batch, const pc_cpu_sampler *sampler, int32_t offset_x, int32_t offset_y,
                         uint32_t channels);

PC_INLINE vint vi_level_side(uint32_t side, vint level) { return vi_max(vi((int32_t)side) >> level, vi(1)); }
