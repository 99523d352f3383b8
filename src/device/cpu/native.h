// How the native part of a shader bundle and the cpu back end find each other. The engine exports none of its vector
// code, so it hands the bundle the functions that shaders call.
#pragma once

#include "device/cpu/program.h"

enum { PC_IMPORT_SAMPLE, PC_IMPORT_FETCH, PC_IMPORT_FETCH_NEAR_PIXEL, PC_IMPORTS };

typedef struct pc_imports {
    void (*functions[PC_IMPORTS])(void);
} pc_imports;

// A bundle exports one of these for each instruction set, as pc_native_baseline and so on.
typedef struct pc_native {
    const pc_cpu_program *program;
    pc_imports imports;
} pc_native;

// Fills in the shader's cpu programs.
bool pc_cpu_link_native(void *library, pc_shader *shader, pc_error *err);
