#include "device/front.h"

#include <assert.h>

const pc_format_info *pc_format_describe(pc_format format) {
    static const pc_format_info formats[PC_FORMAT_COUNT] = {
        [PC_FORMAT_R8] = {"R8", 1, 1, PC_SCALAR_FLOAT, false},
        [PC_FORMAT_RG8] = {"RG8", 2, 2, PC_SCALAR_FLOAT, false},
        [PC_FORMAT_RGBA8] = {"RGBA8", 4, 4, PC_SCALAR_FLOAT, false},
        [PC_FORMAT_SRGB8_A8] = {"SRGB8_A8", 4, 4, PC_SCALAR_FLOAT, false},
        [PC_FORMAT_R16F] = {"R16F", 1, 2, PC_SCALAR_FLOAT, false},
        [PC_FORMAT_RG16F] = {"RG16F", 2, 4, PC_SCALAR_FLOAT, false},
        [PC_FORMAT_RGBA16F] = {"RGBA16F", 4, 8, PC_SCALAR_FLOAT, false},
        [PC_FORMAT_R32F] = {"R32F", 1, 4, PC_SCALAR_FLOAT, false},
        [PC_FORMAT_RGBA32F] = {"RGBA32F", 4, 16, PC_SCALAR_FLOAT, false},
        [PC_FORMAT_R16UI] = {"R16UI", 1, 2, PC_SCALAR_UINT, false},
        [PC_FORMAT_R32UI] = {"R32UI", 1, 4, PC_SCALAR_UINT, false},
        [PC_FORMAT_R32I] = {"R32I", 1, 4, PC_SCALAR_INT, false},
        [PC_FORMAT_RGBA32UI] = {"RGBA32UI", 4, 16, PC_SCALAR_UINT, false},
        [PC_FORMAT_DEPTH] = {"DEPTH", 1, 4, PC_SCALAR_FLOAT, true},
        [PC_FORMAT_DEPTH_STENCIL] = {"DEPTH_STENCIL", 1, 4, PC_SCALAR_FLOAT, true},
    };
    assert((unsigned)format < PC_FORMAT_COUNT);
    return &formats[format];
}

pc_float_width pc_format_float_width(pc_format format) {
    if (format == PC_FORMAT_R16F || format == PC_FORMAT_RG16F || format == PC_FORMAT_RGBA16F) return PC_FLOAT_16;
    return format == PC_FORMAT_R32F || format == PC_FORMAT_RGBA32F ? PC_FLOAT_32 : PC_NOT_FLOAT;
}

const char *pc_scalar_name(pc_scalar_kind kind) {
    static const char *const names[] = {"nothing", "float", "int", "uint", "bool"};
    return names[kind];
}
