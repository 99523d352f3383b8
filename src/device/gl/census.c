#include "device/front.h"
#include "device/gl/context.h"

// Drivers count names up from 1, so a long run of unused ones means that there are no more.
static uint32_t count_names(GLboolean (*exists)(GLuint)) {
    enum { LONG_RUN = 1 << 16 };
    uint32_t count = 0;
    for (GLuint name = 1, end = LONG_RUN; name < end; name++) {
        if (!exists(name)) continue;
        count++;
        end = name + LONG_RUN;
    }
    return count;
}

bool pc_gl_count_objects(pc_device *device, pc_gl_census *out, pc_error *err) {
    if (!device->running || device->functions != pc_backend_gl().functions)
        return pc_fail(err, PC_ERROR_ARGUMENT, "%s has no OpenGL objects to count", device->caps.name);
    pc_gl *gl = device->self;
    if (!pc_gl_enter(gl, err)) return false;
    *out = (pc_gl_census){
        .buffers = count_names(gl->IsBuffer),
        .textures = count_names(gl->IsTexture),
        .programs = count_names(gl->IsProgram),
        .shaders = count_names(gl->IsShader),
        .vertex_arrays = count_names(gl->IsVertexArray),
        .framebuffers = count_names(gl->IsFramebuffer),
    };
    return pc_gl_leave(gl, true);
}
