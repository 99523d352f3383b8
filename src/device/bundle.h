// A shader that was compiled after the engine, made ready for a device.
#pragma once

#include "base/file.h"
#include "base/system.h"
#include "device/bundle_format.h"
#include "device/device.h"

typedef struct pc_parameter_place {
    const char *name;
    uint32_t offset, count; // In bytes, and in numbers.
    pc_scalar_kind kind;
} pc_parameter_place;

// It is one block, with the file's bytes at its end. Everything points into those.
typedef struct pc_bundle_code {
    pc_shader shader;
    pc_parameter_place parameters[PC_MAX_PARAMETER_BYTES / sizeof(float)];
    uint32_t parameter_count;
    pc_loaded_code native; // Only the cpu back end loads it.
    uint8_t bytes[];
} pc_bundle_code;

pc_bundle_code *pc_bundle_code_create(pc_device *device, pc_bytes bytes, pc_error *err);
// No pipeline may still use it. NULL is allowed.
void pc_bundle_code_destroy(pc_device *device, pc_bundle_code *code);
