// What the translator makes of a shader for the cpu back end, and what that code is given to run with.
#pragma once

#include "device/cpu/isa.h"
#include "device/cpu/texture.h"

enum { PC_MAX_VARYINGS = 64 }; // Every component of every location, and gl_PointCoord.

enum { PC_TENT_SIDE = 4 }; // The texels across a tent filter.

typedef struct pc_batch pc_batch;

typedef struct pc_cpu_sampler {
    const pc_cpu_texture *texture; // May be NULL.
    pc_sampling sampling;
    pc_compare compare;
    bool compares, is_tent;
    uint64_t addressing; // Samplers with the same value find the same texels at the same coordinates.
    const struct pc_cpu_sampler *next_alike; // The draw's next such sampler, or NULL.
    bool has_alike;                          // There is one, before it or after.
} pc_cpu_sampler;

typedef struct pc_cpu_bindings {
    const uint32_t *constants;
    const uint32_t *blocks[PC_MAX_UNIFORM_BLOCKS];
    const pc_cpu_sampler *samplers;
} pc_cpu_bindings;

// The specialisation constants whose bits are in `fixed` were compiled in. The rest are read as the shader runs.
typedef struct pc_cpu_variant {
    uint64_t fixed;
    uint32_t values[PC_MAX_CONSTANTS];
} pc_cpu_variant;

typedef struct pc_cpu_code {
    const pc_cpu_variant *variant;
    void (*vertex)(pc_batch *batch);
    void (*fragment)(pc_batch *batch);
} pc_cpu_code;

typedef struct pc_cpu_program {
    const pc_cpu_code *code; // Best first. The last fixes nothing, and so fits every pipeline.
    bool (*may_discard)(const uint32_t *constants);
    uint32_t varying_count; // Scalars, packed.
    uint64_t flat_varyings;
    int32_t point_coord; // The first of its two varyings, or -1.
    bool interpolates;   // Some varying is not flat.
    bool reads_depth;    // gl_FragCoord.z or .w
    bool writes_depth, writes_point_size;
} pc_cpu_program;
