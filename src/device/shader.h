// A vertex and a fragment shader, compiled for every back end. The build generates one of these from GLSL.
#pragma once

#include <petrichor/base.h>

// WebGL2's guaranteed limits, which every back end enforces.
enum {
    PC_MAX_ATTRIBUTES = 16,
    PC_MAX_VARYING_VECTORS = 15,
    PC_MAX_SAMPLERS = 16,
    PC_MAX_UNIFORM_BLOCKS = 12,
    PC_MAX_UNIFORM_BLOCK_SIZE = 16 * 1024,
    PC_MAX_COLOR_TARGETS = 4,
    PC_MAX_CONSTANTS = 64,
};

typedef enum pc_texture_kind { PC_TEXTURE_2D, PC_TEXTURE_ARRAY, PC_TEXTURE_CUBE } pc_texture_kind;

typedef enum pc_scalar_kind {
    PC_SCALAR_NONE, // The shader has nothing in this place.
    PC_SCALAR_FLOAT,
    PC_SCALAR_INT,
    PC_SCALAR_UINT,
    PC_SCALAR_BOOL,
} pc_scalar_kind;

typedef struct pc_shader_block {
    const char *name; // As the GLSL text has it; NULL for an unused binding.
    uint32_t size;
} pc_shader_block;

typedef struct pc_shader_sampler {
    const char *name; // As the GLSL text has it; NULL for an unused binding.
    pc_texture_kind kind;
    pc_scalar_kind result;
    bool compares; // A shadow sampler.
} pc_shader_sampler;

// Whole sources, each starting with its #version line. Specialisation constant N is the macro
// SPIRV_CROSS_CONSTANT_ID_N, to be defined after that line.
typedef struct pc_shader_text {
    const char *vertex, *fragment;
} pc_shader_text;

typedef enum pc_instruction_set { PC_ISA_BASELINE, PC_ISA_AVX2, PC_ISA_AVX512, PC_ISA_COUNT } pc_instruction_set;

typedef struct pc_shader {
    const char *name;
    pc_scalar_kind attributes[PC_MAX_ATTRIBUTES];  // By location.
    pc_scalar_kind outputs[PC_MAX_COLOR_TARGETS];  // By location.
    pc_scalar_kind constants[PC_MAX_CONSTANTS];    // By constant_id.
    pc_shader_block blocks[PC_MAX_UNIFORM_BLOCKS]; // By binding, in set 0.
    pc_shader_sampler samplers[PC_MAX_SAMPLERS];   // By binding, in set 1.
    pc_shader_text glsl_330, glsl_es_300;
    const struct pc_cpu_program *cpu[PC_ISA_COUNT]; // NULL for an instruction set that was not built.
} pc_shader;
