// Where the back end's OpenGL context comes from. Only a host knows the window system.
#pragma once

#include "base/memory.h"

typedef void (*pc_gl_function)(void);

typedef enum pc_gl_fate { PC_GL_WHOLE, PC_GL_LOST, PC_GL_RETURNED } pc_gl_fate; // It returns empty.

typedef struct pc_gl_host pc_gl_host;
struct pc_gl_host {
    bool es;          // OpenGL ES 3.0 or later, and not OpenGL 3.3 or later.
    bool can_be_lost; // The system may destroy the context.
    bool is_borrowed; // It is the user's, and outlives the back end.
    bool is_webgl;    // It belongs to a canvas and outlives the back end. It maps no buffers, and checks more.
    pc_gl_fate (*fate)(pc_gl_host *host); // NULL if the system never gives the context back.
    pc_gl_function (*find_function)(pc_gl_host *host, const char *name);
    bool (*bind)(pc_gl_host *host, pc_error *err); // Makes the context current on this thread; cheap if it is.
    void (*unbind)(pc_gl_host *host);              // Leaves it free for another thread.
    void (*close)(pc_gl_host *host);               // Frees the host too.
};

// A context of our own: through EGL with no window, or in a browser that of the page's canvas. `options` are those of
// gl.h.
bool pc_gl_open_own(const pc_allocator *allocator, uint32_t options, pc_gl_host **out, pc_error *err);
// The context that is current. `context` is a pc_gl_context_desc.
bool pc_gl_open_borrowed(const pc_allocator *allocator, const void *context, pc_gl_host **out, pc_error *err);

// Whether a GL_RENDERER string, which may be NULL, is that of a driver with no GPU.
bool pc_gl_is_software(const char *renderer);
