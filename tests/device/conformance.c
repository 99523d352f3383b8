// The suite that every back end passes. Expected values come from the OpenGL ES 3.0 and GLSL ES 3.00 specifications
// or from arithmetic in C, and tolerances allow for what those leave to an implementation.
//
//     test_conformance cpu|gl-core|gl-core-bare|gl-es [PATTERN]
#include "fixture.h"

#include "device/gl/gl.h"

#include <stdio.h>

static bool choose_backend(const char *name) {
    const struct {
        const char *name;
        pc_backend backend;
    } known[] = {
        {"cpu", pc_backend_cpu()},
        {"gl-core", pc_backend_with(pc_backend_gl(), PC_GL_CORE_ONLY)},
        {"gl-core-bare", pc_backend_with(pc_backend_gl(), PC_GL_CORE_ONLY | PC_GL_NO_EXTENSIONS)},
        {"gl-es", pc_backend_with(pc_backend_gl(), PC_GL_ES_ONLY)},
    };
    for (size_t i = 0; i < PC_COUNT_OF(known); i++)
        if (strcmp(name, known[i].name) == 0) tested_backend = known[i].backend;
    return tested_backend.functions != NULL;
}

int main(int argc, char **argv) {
    if (argc < 2 || !choose_backend(argv[1])) {
        fprintf(stderr, "usage: %s cpu|gl-core|gl-core-bare|gl-es [PATTERN]\n", argv[0]);
        return 2;
    }
    if (strcmp(argv[1], "cpu") != 0 && !gl_is_present()) return SKIPPED;
    if (argc > 2) cmocka_set_test_filter(argv[2]);
    int (*const parts[])(void) = {run_raster_tests,   run_vertex_tests,     run_depth_stencil_tests,
                                  run_target_tests,   run_sampling_tests,   run_cube_and_shadow_tests,
                                  run_language_tests, run_validation_tests, run_lifetime_tests};
    int failures = 0;
    for (size_t i = 0; i < PC_COUNT_OF(parts); i++) failures += parts[i]();
    return failures != 0;
}
