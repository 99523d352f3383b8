// Starting the back end in a host's context: its functions, and the objects that it always has.
#include "device/gl/context.h"

#include <string.h>

enum { VERTEX_ARRAY_CAPACITY = 4096, FRAMEBUFFER_CAPACITY = 256 };

bool pc_gl_enter(pc_gl *gl, pc_error *err) {
    if (!gl->host->bind(gl->host, err)) return false;
    if (gl->host->is_borrowed && !gl->has_turn) pc_gl_take_over(gl);
    return true;
}

// A context can be current on one thread only, and an engine may pass from thread to thread between calls.
bool pc_gl_leave(pc_gl *gl, bool result) {
    if (gl->mid_frame) return result;
    if (gl->has_turn) pc_gl_hand_back(gl);
    gl->host->unbind(gl->host);
    return result;
}

bool pc_gl_is_software(const char *renderer) {
    static const char *const known[] = {"llvmpipe", "softpipe", "swrast", "SwiftShader", "Software", "Basic Render"};
    for (size_t i = 0; renderer && i < PC_COUNT_OF(known); i++)
        if (strstr(renderer, known[i])) return true;
    return false;
}

bool pc_gl_check(pc_gl *gl, const char *doing, pc_error *err) {
    GLenum code = gl->GetError();
    if (code == GL_NO_ERROR) return true;
    if (code == GL_OUT_OF_MEMORY) return pc_fail(err, PC_ERROR_MEMORY, "OpenGL ran out of memory while %s", doing);
    if (code == PC_GL_CONTEXT_LOST) return pc_fail(err, PC_ERROR_DEVICE, "the OpenGL context was lost while %s", doing);
    return pc_fail(err, PC_ERROR_DEVICE, "OpenGL reported error 0x%x while %s", code, doing);
}

#define LOAD(name) (gl->name = (__typeof__(gl->name))gl->host->find_function(gl->host, "gl" #name))

static bool load_functions(pc_gl *gl, uint32_t options, pc_error *err) {
    const char *missing = NULL;
#define X(name) missing = LOAD(name) ? missing : #name;
    PC_GL_FUNCTIONS(X)
    if (gl->host->is_webgl) {
        PC_GL_WEB_FUNCTIONS(X)
    } else {
        PC_GL_MAPPING_FUNCTIONS(X)
    }
#undef X
    if (missing) return pc_fail(err, PC_ERROR_DEVICE, "the OpenGL driver lacks gl%s", missing);
    // A loader gives an address for any name, so only the list of extensions tells which of these work.
    if (gl->host->es || pc_gl_has_extension(gl, options, "GL_ARB_invalidate_subdata")) LOAD(InvalidateFramebuffer);
    if (gl->host->es || pc_gl_has_extension(gl, options, "GL_ARB_texture_storage")) {
        LOAD(TexStorage2D);
        LOAD(TexStorage3D);
    }
    return true;
}

static bool start(pc_gl *gl, uint32_t options, pc_device_caps *caps, pc_error *err) {
    if (!load_functions(gl, options, err)) return false;
    if (gl->host->is_borrowed) pc_gl_take_over(gl);
    pc_gl_describe(gl, options, caps);
    pc_gl_reset_state(gl);
    pc_gl_ring_start(gl, &gl->uniforms);
    pc_gl_ring_start(gl, &gl->staging);
    pc_gl_create_blanks(gl);
    gl->has_fixtures = true;
    gl->vertex_arrays.delete_names = gl->DeleteVertexArrays;
    gl->framebuffers.delete_names = gl->DeleteFramebuffers;
    return pc_gl_cache_start(gl, &gl->vertex_arrays, VERTEX_ARRAY_CAPACITY, err)
           && pc_gl_cache_start(gl, &gl->framebuffers, FRAMEBUFFER_CAPACITY, err) && pc_gl_check(gl, "starting", err);
}

bool pc_gl_create(const pc_context *context, pc_backend backend, void **self, pc_device_caps *caps, pc_error *err) {
    pc_gl *gl = pc_allocate_zeroed(&context->allocator, 1, sizeof *gl, err);
    if (!gl) return false;
    gl->allocator = &context->allocator;
    bool is_open = backend.data ? pc_gl_open_borrowed(gl->allocator, backend.data, &gl->host, err)
                                : pc_gl_open_own(gl->allocator, backend.options, &gl->host, err);
    if (!is_open || !gl->host->bind(gl->host, err) || !pc_gl_leave(gl, start(gl, backend.options, caps, err))) {
        pc_gl_destroy(gl);
        return false;
    }
    *self = gl;
    return true;
}

static void delete_ring(pc_gl *gl, const pc_gl_ring *ring) {
    for (uint32_t i = 0; i < PC_GL_RING_CHUNKS; i++) {
        gl->DeleteBuffers(1, &ring->chunks[i].name);
        gl->DeleteSync(ring->chunks[i].last_use);
    }
}

// What is left when every resource has been destroyed. A context of our own takes these with it.
static void delete_fixtures(pc_gl *gl) {
    if (gl->has_turn || gl->host->is_webgl) pc_gl_hand_back(gl);
    delete_ring(gl, &gl->uniforms);
    delete_ring(gl, &gl->staging);
    for (uint32_t kind = 0; kind < PC_GL_TEXTURE_KINDS; kind++)
        for (uint32_t type = 0; type < PC_GL_BLANK_TYPES; type++) gl->DeleteTextures(1, &gl->blanks[kind][type].name);
    gl->DeleteSamplers(PC_GL_SAMPLER_KINDS, gl->samplers);
    for (uint32_t i = 0; i < gl->fence_count; i++) gl->DeleteSync(gl->fences[i].sync);
}

void pc_gl_destroy(void *self) {
    pc_gl *gl = self;
    if (gl->has_fixtures && (gl->host->is_borrowed || gl->host->is_webgl) && gl->host->bind(gl->host, NULL))
        delete_fixtures(gl);
    if (gl->host) gl->host->close(gl->host);
    pc_release(gl->allocator, gl->vertex_arrays.entries);
    pc_release(gl->allocator, gl->framebuffers.entries);
    pc_release(gl->allocator, gl);
}
