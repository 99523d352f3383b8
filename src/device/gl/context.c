// Starting the back end in a host's context: its functions, its capabilities and the objects that it always has.
#include "device/gl/context.h"

#include <stdio.h>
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

static uint32_t get_number(pc_gl *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return (uint32_t)value;
}

static bool has_extension(pc_gl *gl, uint32_t options, const char *name) {
    uint32_t count = options & PC_GL_NO_EXTENSIONS ? 0 : get_number(gl, GL_NUM_EXTENSIONS);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, i), name) == 0) return true;
    return false;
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
    if (gl->host->es || has_extension(gl, options, "GL_ARB_invalidate_subdata")) LOAD(InvalidateFramebuffer);
    if (gl->host->es || has_extension(gl, options, "GL_ARB_texture_storage")) {
        LOAD(TexStorage2D);
        LOAD(TexStorage3D);
    }
    return true;
}

static uint32_t find_block_families(pc_gl *gl, uint32_t options) {
    const bool core = !gl->host->es;
    uint32_t families = 0;
    if (has_extension(gl, options, "GL_EXT_texture_compression_s3tc")
        && has_extension(gl, options, core ? "GL_EXT_texture_sRGB" : "GL_EXT_texture_compression_s3tc_srgb"))
        families |= PC_FAMILY_S3TC;
    if (core || has_extension(gl, options, "GL_EXT_texture_compression_rgtc")) families |= PC_FAMILY_RGTC;
    if (has_extension(gl, options, core ? "GL_ARB_texture_compression_bptc" : "GL_EXT_texture_compression_bptc"))
        families |= PC_FAMILY_BPTC;
    if (!core || has_extension(gl, options, "GL_ARB_ES3_compatibility")) families |= PC_FAMILY_ETC2;
    if (has_extension(gl, options, "GL_KHR_texture_compression_astc_ldr")) families |= PC_FAMILY_ASTC;
    return families;
}

// WebGL has names of its own for most of these, and does not promise ETC2.
static uint32_t find_web_block_families(pc_gl *gl, uint32_t options) {
    static const struct {
        const char *extension;
        uint32_t family;
    } known[] = {
        {"WEBGL_compressed_texture_s3tc_srgb", PC_FAMILY_S3TC}, {"EXT_texture_compression_rgtc", PC_FAMILY_RGTC},
        {"EXT_texture_compression_bptc", PC_FAMILY_BPTC},       {"WEBGL_compressed_texture_etc", PC_FAMILY_ETC2},
        {"WEBGL_compressed_texture_astc", PC_FAMILY_ASTC},
    };
    uint32_t families = 0;
    for (size_t i = 0; i < PC_COUNT_OF(known); i++)
        if (has_extension(gl, options, known[i].extension)) families |= known[i].family;
    return families;
}

static void describe(pc_gl *gl, uint32_t options, pc_device_caps *caps) {
    bool core = !gl->host->es;
    snprintf(caps->name, sizeof caps->name, "gl (%s %u.%u, %s)", core ? "OpenGL" : "OpenGL ES",
             get_number(gl, GL_MAJOR_VERSION), get_number(gl, GL_MINOR_VERSION),
             (const char *)gl->GetString(GL_RENDERER));
    GLint viewport[2] = {0};
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    uint32_t side = pc_min_u32(get_number(gl, GL_MAX_TEXTURE_SIZE), get_number(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE));
    caps->max_texture_side = pc_min_u32(side, (uint32_t)pc_min_i32(viewport[0], viewport[1]));
    caps->max_array_layers = get_number(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    caps->max_anisotropy = 1;
    if (has_extension(gl, options, "GL_EXT_texture_filter_anisotropic"))
        caps->max_anisotropy = pc_min_u32(get_number(gl, PC_GL_MAX_TEXTURE_MAX_ANISOTROPY), PC_GL_MAX_ANISOTROPY);
    caps->float_targets = core || has_extension(gl, options, "GL_EXT_color_buffer_float");
    caps->half_targets = caps->float_targets || has_extension(gl, options, "GL_EXT_color_buffer_half_float");
    caps->float_blending = core || (caps->float_targets && has_extension(gl, options, "GL_EXT_float_blend"));
    caps->float_filtering = core || has_extension(gl, options, "GL_OES_texture_float_linear");
    caps->block_families = (gl->host->is_webgl ? find_web_block_families : find_block_families)(gl, options);
    caps->mip_targets = true;
    caps->can_be_lost = gl->host->can_be_lost;
}

static bool start(pc_gl *gl, uint32_t options, pc_device_caps *caps, pc_error *err) {
    if (!load_functions(gl, options, err)) return false;
    if (gl->host->is_borrowed) pc_gl_take_over(gl);
    describe(gl, options, caps);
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
