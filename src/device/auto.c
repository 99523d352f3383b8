#include "device/backend.h"
#include "device/gl/gl.h"

static size_t list_candidates(pc_backend out[PC_MAX_CANDIDATES]) {
    out[0] = pc_backend_with(pc_backend_gl(), PC_GL_GPU_ONLY); // Our rasteriser is faster than a software driver.
    out[1] = pc_backend_cpu();
    return 2;
}

pc_backend pc_backend_auto(void) {
    static const struct pc_backend_functions functions = {.candidates = list_candidates};
    return (pc_backend){.functions = &functions};
}
