// `petrichor shader` compiles this in front of a user's translated shader, whose name is "user". It defines the
// functions that the shader calls, as jumps into the engine.
#pragma once

#include "device/cpu/native.h"
#include "device/cpu/vector/batch.h"

#define NATIVE PC_FOR_THIS_ISA(pc_native)
#define IMPORTED(function, index) ((__typeof__(function) *)NATIVE.imports.functions[index])

extern const pc_cpu_program PC_FOR_THIS_ISA(pc_user_program);
__attribute__((visibility("default"))) pc_native NATIVE = {.program = &PC_FOR_THIS_ISA(pc_user_program)};

void pc_sample(pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode, int32_t offset_x, int32_t offset_y,
               uint32_t channels) {
    IMPORTED(pc_sample, PC_IMPORT_SAMPLE)(lookup, sampler, mode, offset_x, offset_y, channels);
}

void pc_fetch(pc_lookup *lookup, const pc_cpu_sampler *sampler, uint32_t channels) {
    IMPORTED(pc_fetch, PC_IMPORT_FETCH)(lookup, sampler, channels);
}

void pc_fetch_near_pixel(pc_batch *batch, const pc_cpu_sampler *sampler, int32_t offset_x, int32_t offset_y,
                         uint32_t channels) {
    IMPORTED(pc_fetch_near_pixel, PC_IMPORT_FETCH_NEAR_PIXEL)(batch, sampler, offset_x, offset_y, channels);
}
