// A context that belongs to the user, who keeps it current and may change any of its state between our calls.
#include "device/gl/context.h"

#include <petrichor/opengl.h>

#include <string.h>

// Names that only desktop OpenGL has.
enum {
    LINE_SMOOTH = 0x0b20,
    POLYGON_SMOOTH = 0x0b41,
    POLYGON_STIPPLE = 0x0b42,
    ALPHA_TEST = 0x0bc0,
    COLOR_LOGIC_OP = 0x0bf2,
    UNPACK_SWAP_BYTES = 0x0cf0,
    PACK_SWAP_BYTES = 0x0d00,
    FILL = 0x1b02,
    CLIP_DISTANCE0 = 0x3000,
    DEPTH_CLAMP = 0x864f,
    LOWER_LEFT = 0x8ca1,
    FRAMEBUFFER_SRGB = 0x8db9,
    LAST_VERTEX_CONVENTION = 0x8e4e,
    SAMPLE_MASK = 0x8e51,
    PRIMITIVE_RESTART = 0x8f9d,
    CONTEXT_PROFILE_MASK = 0x9126,
    NEGATIVE_ONE_TO_ONE = 0x935e,
};
enum { CLIP_DISTANCES = 8, COMPATIBILITY_PROFILE = 2, DEFAULT_ALIGNMENT = 4 };

typedef struct borrowed_host {
    pc_gl_host host;
    const pc_allocator *allocator;
    void *(*find)(const char *name);
    bool is_compatible; // It has the fixed-function features too.
    // NULL where the context lacks them.
    void (*PolygonMode)(GLenum face, GLenum mode);
    void (*ProvokingVertex)(GLenum mode);
    void (*DepthRange)(double near_depth, double far_depth);
    void (*DepthRangef)(float near_depth, float far_depth);
    void (*ClipControl)(GLenum origin, GLenum depth);
} borrowed_host;

// ---- The host

static pc_gl_function find_function(pc_gl_host *host, const char *name) {
    return (pc_gl_function)((borrowed_host *)host)->find(name);
}

static bool bind_context(pc_gl_host *host, pc_error *err) {
    (void)host, (void)err;
    return true;
}

static void unbind_context(pc_gl_host *host) { (void)host; }

static void close_host(pc_gl_host *host) { pc_release(((borrowed_host *)host)->allocator, host); }

pc_gl_context_desc pc_gl_context_defaults(void) { return (pc_gl_context_desc){.stamp = PC_STAMP}; }

#define LOAD(name) (borrowed->name = (__typeof__(borrowed->name))borrowed->find("gl" #name))

static bool inspect(borrowed_host *borrowed, bool gpu_only, pc_error *err) {
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)borrowed->find("glGetString");
    PFNGLGETINTEGERVPROC get_integer = (PFNGLGETINTEGERVPROC)borrowed->find("glGetIntegerv");
    const char *version = get_string && get_integer ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) return pc_fail(err, PC_ERROR_DEVICE, "no OpenGL context is current on this thread");
    GLint major = 0, minor = 0, profile = 0;
    get_integer(GL_MAJOR_VERSION, &major); // Versions before 3.0 leave these at 0.
    get_integer(GL_MINOR_VERSION, &minor);
    int number = 10 * major + minor;
    bool es = borrowed->host.es = strstr(version, "OpenGL ES") == version;
    if (number < (es ? 30 : 33))
        return pc_fail(err, PC_ERROR_DEVICE, "the context is \"%s\"; it must be OpenGL 3.3 or OpenGL ES 3.0", version);
    if (gpu_only && pc_gl_is_software((const char *)get_string(GL_RENDERER)))
        return pc_fail(err, PC_ERROR_DEVICE, "the OpenGL context draws in software");
    if (es) {
        LOAD(DepthRangef);
        return true;
    }
    get_integer(CONTEXT_PROFILE_MASK, &profile);
    borrowed->is_compatible = profile & COMPATIBILITY_PROFILE;
    LOAD(PolygonMode);
    LOAD(ProvokingVertex);
    LOAD(DepthRange);
    if (number >= 45) LOAD(ClipControl);
    return true;
}

bool pc_gl_open_borrowed(const pc_allocator *allocator, const void *context, pc_gl_host **out, pc_error *err) {
    const pc_gl_context_desc *desc = context;
    if (!pc_check_stamp(desc->stamp, "gl_context", err)) return false;
    if (!desc->find_function) return pc_fail(err, PC_ERROR_ARGUMENT, "an OpenGL context needs its find_function");
    borrowed_host found = {
        .host = {.is_borrowed = true,
                 .find_function = find_function,
                 .bind = bind_context,
                 .unbind = unbind_context,
                 .close = close_host},
        .allocator = allocator,
        .find = desc->find_function,
    };
    borrowed_host *borrowed =
        inspect(&found, desc->gpu_only, err) ? pc_allocate(allocator, 1, sizeof found, err) : NULL;
    if (!borrowed) return false;
    *borrowed = found;
    *out = &borrowed->host;
    return true;
}

// ---- Taking turns

static void disable_all(pc_gl *gl, const GLenum *features, size_t count) {
    for (size_t i = 0; i < count; i++) gl->Disable(features[i]);
}

// The switches and masks that our pipelines change.
static void reset_pipeline(pc_gl *gl) {
    static const GLenum features[] = {GL_BLEND,        GL_CULL_FACE,    GL_DEPTH_TEST,
                                      GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL};
    disable_all(gl, features, PC_COUNT_OF(features));
    gl->ColorMask(true, true, true, true);
    gl->DepthMask(true);
    gl->StencilMask(~0u);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

static void reset_desktop_features(pc_gl *gl, const borrowed_host *borrowed) {
    static const GLenum features[] = {COLOR_LOGIC_OP, DEPTH_CLAMP,       FRAMEBUFFER_SRGB, LINE_SMOOTH,
                                      POLYGON_SMOOTH, PRIMITIVE_RESTART, SAMPLE_MASK};
    static const GLenum fixed_function[] = {ALPHA_TEST, POLYGON_STIPPLE};
    disable_all(gl, features, PC_COUNT_OF(features));
    if (borrowed->is_compatible) disable_all(gl, fixed_function, PC_COUNT_OF(fixed_function));
    for (GLenum i = 0; i < CLIP_DISTANCES; i++) gl->Disable(CLIP_DISTANCE0 + i);
    gl->PixelStorei(PACK_SWAP_BYTES, false);
    gl->PixelStorei(UNPACK_SWAP_BYTES, false);
    if (borrowed->PolygonMode) borrowed->PolygonMode(GL_FRONT_AND_BACK, FILL);
    if (borrowed->ProvokingVertex) borrowed->ProvokingVertex(LAST_VERTEX_CONVENTION);
    if (borrowed->DepthRange) borrowed->DepthRange(0, 1);
    if (borrowed->ClipControl) borrowed->ClipControl(LOWER_LEFT, NEGATIVE_ONE_TO_ONE);
}

void pc_gl_take_over(pc_gl *gl) {
    enum { KINDS_OF_ERROR = 8 };
    static const GLenum features[] = {GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE};
    static const GLenum layouts[] = {GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
                                     GL_UNPACK_ROW_LENGTH,  GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                     GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT};
    const borrowed_host *borrowed = (const borrowed_host *)gl->host;
    // The user's errors would be taken for ours. GL keeps a flag for each kind, and a call clears one.
    for (int i = 0; i < KINDS_OF_ERROR; i++)
        if (gl->GetError() == GL_NO_ERROR) break;
    reset_pipeline(gl);
    disable_all(gl, features, PC_COUNT_OF(features));
    for (size_t i = 0; i < PC_COUNT_OF(layouts); i++) gl->PixelStorei(layouts[i], 0);
    for (GLuint i = 0; i < PC_MAX_ATTRIBUTES; i++) gl->VertexAttrib4f(i, 0, 0, 0, 1);
    gl->PolygonOffset(0, 0);
    gl->LineWidth(1);
    if (borrowed->DepthRangef) borrowed->DepthRangef(0, 1);
    if (!gl->host->es) reset_desktop_features(gl, borrowed);
    memset(&gl->now, 0, sizeof gl->now);
    gl->vertex_arrays.bound = gl->framebuffers.bound = 0;
    pc_gl_reset_state(gl);
    gl->has_turn = true;
}

void pc_gl_hand_back(pc_gl *gl) {
    reset_pipeline(gl);
    for (GLuint unit = 0; unit < PC_MAX_SAMPLERS; unit++)
        if (gl->now.samplers[unit]) gl->BindSampler(unit, 0); // It would override the user's texture parameters.
    gl->PixelStorei(GL_PACK_ALIGNMENT, DEFAULT_ALIGNMENT);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, DEFAULT_ALIGNMENT);
    gl->UseProgram(0);
    gl->BindVertexArray(0);
    gl->BindBuffer(GL_ARRAY_BUFFER, 0);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->has_turn = false;
}
