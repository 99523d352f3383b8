// A headless OpenGL context from EGL, which is loaded at run time so that the program starts without it.
//
// Displays are never terminated and the library is never closed: EGL shares a display between all its users in a
// process without counting them, so ending it would take away the context of another engine.
#include "base/system.h"
#include "device/gl/gl.h"
#include "device/gl/host.h"

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "device/gl/functions.h"

#include <string.h>

enum { MAX_DEVICES = 16 };

#define EGL_FUNCTIONS(X)                    \
    X(BINDAPI, BindAPI)                     \
    X(CHOOSECONFIG, ChooseConfig)           \
    X(CREATECONTEXT, CreateContext)         \
    X(DESTROYCONTEXT, DestroyContext)       \
    X(GETCURRENTCONTEXT, GetCurrentContext) \
    X(GETERROR, GetError)                   \
    X(GETPROCADDRESS, GetProcAddress)       \
    X(INITIALIZE, Initialize)               \
    X(MAKECURRENT, MakeCurrent)             \
    X(QUERYSTRING, QueryString)

typedef struct egl_host {
    pc_gl_host host;
    const pc_allocator *allocator;
    uint32_t options;
    EGLDisplay display;
    EGLContext context;
#define X(upper, name) PFNEGL##upper##PROC name;
    EGL_FUNCTIONS(X)
#undef X
} egl_host;

static bool load_library(egl_host *egl, pc_error *err) {
    void *library = pc_system_open_library("libEGL.so.1");
    if (!library) return pc_fail(err, PC_ERROR_DEVICE, "libEGL.so.1 cannot be loaded");
    bool whole = true;
#define X(upper, name) whole &= (egl->name = (PFNEGL##upper##PROC)pc_system_find_symbol(library, "egl" #name)) != NULL;
    EGL_FUNCTIONS(X)
#undef X
    return whole || pc_fail(err, PC_ERROR_DEVICE, "libEGL.so.1 is older than EGL 1.4");
}

static bool has_word(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; at && (at = strstr(at, word)); at += length)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) return true;
    return false;
}

static pc_gl_function find_function(pc_gl_host *host, const char *name) {
    return ((egl_host *)host)->GetProcAddress(name);
}

static bool bind_context(pc_gl_host *host, pc_error *err) {
    egl_host *egl = (egl_host *)host;
    if (egl->GetCurrentContext() == egl->context) return true;
    if (egl->MakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context)) return true;
    EGLint code = egl->GetError();
    if (code == EGL_BAD_ACCESS)
        return pc_fail(err, PC_ERROR_DEVICE, "the OpenGL context is in use on another thread, or GLX holds this one");
    return pc_fail(err, PC_ERROR_DEVICE, "the OpenGL context cannot be made current (EGL error 0x%x)", code);
}

static void unbind_context(pc_gl_host *host) {
    egl_host *egl = (egl_host *)host;
    if (egl->GetCurrentContext() == egl->context)
        egl->MakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

static void drop_context(egl_host *egl) {
    if (!egl->context) return;
    unbind_context(&egl->host);
    egl->DestroyContext(egl->display, egl->context);
    egl->context = EGL_NO_CONTEXT;
}

static void close_host(pc_gl_host *host) {
    egl_host *egl = (egl_host *)host;
    drop_context(egl);
    pc_release(egl->allocator, egl);
}

// Robust access makes an index that is out of range harmless.
static EGLContext create_context(egl_host *egl, bool es, bool robust) {
    EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = NULL;
    EGLint found = 0;
    if (!egl->BindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)
        || !egl->ChooseConfig(egl->display, wanted, &config, 1, &found) || !found)
        return EGL_NO_CONTEXT;
    // clang-format off
    EGLint for_es[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        robust ? EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT : EGL_NONE, EGL_TRUE,
        EGL_NONE};
    EGLint for_core[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        robust ? EGL_CONTEXT_OPENGL_ROBUST_ACCESS : EGL_NONE, EGL_TRUE,
        EGL_NONE};
    // clang-format on
    return egl->CreateContext(egl->display, config, EGL_NO_CONTEXT, es ? for_es : for_core);
}

static bool draws_in_software(egl_host *egl) {
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)egl->GetProcAddress("glGetString");
    return get_string && pc_gl_is_software((const char *)get_string(GL_RENDERER));
}

static bool try_api(egl_host *egl, bool es) {
    if (egl->options & (es ? PC_GL_CORE_ONLY : PC_GL_ES_ONLY)) return false;
    egl->host.es = es;
    egl->context = create_context(egl, es, true);
    if (!egl->context) egl->context = create_context(egl, es, false);
    if (egl->context && bind_context(&egl->host, NULL) && !((egl->options & PC_GL_GPU_ONLY) && draws_in_software(egl)))
        return true;
    drop_context(egl);
    return false;
}

static bool try_display(egl_host *egl, EGLenum platform, void *native) {
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)egl->GetProcAddress("eglGetPlatformDisplayEXT");
    egl->display = get_display ? get_display(platform, native, NULL) : EGL_NO_DISPLAY;
    return egl->display && egl->Initialize(egl->display, NULL, NULL) && (try_api(egl, false) || try_api(egl, true));
}

// Lists the devices that are GPUs and counts them, or gives -1 where EGL cannot tell.
static int list_gpus(egl_host *egl, const char *extensions, EGLDeviceEXT gpus[MAX_DEVICES]) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)egl->GetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC ask = (PFNEGLQUERYDEVICESTRINGEXTPROC)egl->GetProcAddress("eglQueryDeviceStringEXT");
    EGLint listed = 0, count = 0;
    if (!has_word(extensions, "EGL_EXT_platform_device") || !list || !ask || !list(MAX_DEVICES, gpus, &listed))
        return -1;
    for (EGLint i = 0; i < listed; i++)
        if (!has_word(ask(gpus[i], EGL_EXTENSIONS), "EGL_MESA_device_software")) gpus[count++] = gpus[i];
    return count;
}

static bool find_context(egl_host *egl, pc_error *err) {
    const char *extensions = egl->QueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    EGLDeviceEXT gpus[MAX_DEVICES];
    int gpu_count = list_gpus(egl, extensions, gpus);
    for (int i = 0; i < gpu_count; i++)
        if (try_display(egl, EGL_PLATFORM_DEVICE_EXT, gpus[i])) return true;
    // Starting a software driver only to refuse it would cost a noticeable time.
    bool gpu_only = egl->options & PC_GL_GPU_ONLY, hopeless = gpu_only && gpu_count == 0;
    if (!hopeless && has_word(extensions, "EGL_MESA_platform_surfaceless")
        && try_display(egl, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
        return true;
    return pc_fail(err, PC_ERROR_DEVICE, "EGL has no %s that offers OpenGL 3.3 or OpenGL ES 3.0 without a window",
                   gpu_only ? "GPU" : "driver");
}

bool pc_gl_open_own(const pc_allocator *allocator, uint32_t options, pc_gl_host **out, pc_error *err) {
    egl_host *egl = pc_allocate(allocator, 1, sizeof *egl, err);
    if (!egl) return false;
    *egl = (egl_host){
        .host = {.find_function = find_function, .bind = bind_context, .unbind = unbind_context, .close = close_host},
        .allocator = allocator,
        .options = options,
    };
    if (!load_library(egl, err) || !find_context(egl, err)) {
        close_host(&egl->host);
        return pc_fail_within(err, "the gl back end is not available");
    }
    *out = &egl->host;
    return true;
}
