// Stands in for device/gl/egl.c: the WebGL2 context of the page's element whose id is "canvas".
#include "device/gl/functions.h"
#include "device/gl/host.h"

#include <emscripten/html5.h>
#include <string.h>

#define CANVAS "#canvas"

typedef struct webgl_host {
    pc_gl_host host;
    const pc_allocator *allocator;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    pc_gl_fate fate;
} webgl_host;

// Emscripten's own look-up would link every function that it has.
static pc_gl_function find_function(pc_gl_host *host, const char *wanted) {
    static const struct {
        const char *name;
        pc_gl_function function;
    } known[] = {
#define X(name) {"gl" #name, (pc_gl_function)gl##name},
        PC_GL_FUNCTIONS(X) PC_GL_OPTIONAL_FUNCTIONS(X) PC_GL_WEB_FUNCTIONS(X)
#undef X
    };
    (void)host;
    for (size_t i = 0; i < PC_COUNT_OF(known); i++)
        if (strcmp(known[i].name, wanted) == 0) return known[i].function;
    return NULL;
}

// The event comes a little after the loss.
static pc_gl_fate fate_of(pc_gl_host *host) {
    webgl_host *self = (webgl_host *)host;
    if (emscripten_is_webgl_context_lost(self->context)) self->fate = PC_GL_LOST;
    return self->fate;
}

// A context that has returned knows none of our names, so it stays out of use until the device is rebuilt.
static bool bind_context(pc_gl_host *host, pc_error *err) {
    const webgl_host *self = (webgl_host *)host;
    if (self->fate != PC_GL_WHOLE)
        return pc_fail(err, PC_ERROR_DEVICE, "the WebGL context was lost; see pc_gl_recover()");
    emscripten_webgl_make_context_current(self->context);
    return true;
}

static void unbind_context(pc_gl_host *host) { (void)host; }

// Claiming the event of a loss is what asks the browser to restore the context.
static EM_BOOL note_fate(int event, const void *unused, void *self) {
    (void)unused;
    ((webgl_host *)self)->fate = event == EMSCRIPTEN_EVENT_WEBGLCONTEXTLOST ? PC_GL_LOST : PC_GL_RETURNED;
    return true;
}

static void listen(webgl_host *self, em_webgl_context_callback callback) {
    emscripten_set_webglcontextlost_callback(CANVAS, self, false, callback);
    emscripten_set_webglcontextrestored_callback(CANVAS, self, false, callback);
}

// The context is the canvas's for good. Destroying Emscripten's record of it would remove the user's callbacks too.
static void close_host(pc_gl_host *host) {
    webgl_host *self = (webgl_host *)host;
    listen(self, NULL);
    pc_release(self->allocator, self);
}

bool pc_gl_open_own(const pc_allocator *allocator, uint32_t options, pc_gl_host **out, pc_error *err) {
    (void)options; // There is one kind of context, and no other back end to prefer.
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.depth = attributes.antialias = false; // The canvas only ever gets a finished picture.
    attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(CANVAS, &attributes);
    if (context <= 0)
        return pc_fail(err, PC_ERROR_DEVICE, "the browser has no WebGL2, or the page no canvas whose id is \"canvas\"");
    webgl_host *self = pc_allocate(allocator, 1, sizeof *self, err);
    if (!self) return false;
    *self = (webgl_host){
        .host = {.es = true,
                 .can_be_lost = true,
                 .is_webgl = true,
                 .fate = fate_of,
                 .find_function = find_function,
                 .bind = bind_context,
                 .unbind = unbind_context,
                 .close = close_host},
        .allocator = allocator,
        .context = context,
    };
    listen(self, note_fate);
    *out = &self->host;
    return true;
}
