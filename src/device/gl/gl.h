// What the rest of the library, and the tests, may ask of the gl back end.
#pragma once

#include "device/backend.h"

// For pc_backend_with(pc_backend_gl(), ...). With neither of the first two, desktop OpenGL is tried before ES.
enum {
    PC_GL_CORE_ONLY = PC_FIRST_BACKEND_OPTION << 0,
    PC_GL_ES_ONLY = PC_FIRST_BACKEND_OPTION << 1,
    PC_GL_GPU_ONLY = PC_FIRST_BACKEND_OPTION << 2,      // Refuses a driver that draws in software.
    PC_GL_NO_EXTENSIONS = PC_FIRST_BACKEND_OPTION << 3, // Uses only what the version itself promises.
};

// Sampler objects are left out: there is one for each way of sampling that has been used, whatever the scene.
typedef struct pc_gl_census {
    uint32_t buffers, textures, programs, shaders, vertex_arrays, framebuffers;
} pc_gl_census;

// Counts the objects in a device's context by asking OpenGL about every name, so that it finds those that we have
// lost track of. The back end's own few are there from the start. Fails on a device with another back end.
bool pc_gl_count_objects(pc_device *device, pc_gl_census *out, pc_error *err);
