/// The engine inside your own OpenGL context. docs/window.md lists the state that it touches.
#ifndef PETRICHOR_OPENGL_H
#define PETRICHOR_OPENGL_H

#include <petrichor/engine.h>
#include <petrichor/texture.h>

/// An OpenGL 3.3 or OpenGL ES 3.0 context, or a later one. It must be current in every call to the engine, from
/// pc_engine_create() to pc_engine_destroy(). Start from pc_gl_context_defaults().
typedef struct pc_gl_context_desc {
    uint32_t stamp;                           ///< Set by pc_gl_context_defaults(); leave it alone.
    void *(*find_function)(const char *name); ///< Such as SDL_GL_GetProcAddress. Default: NULL, which is refused.
    bool gpu_only;                            ///< Refuses a driver that draws in software. Default: false.
} pc_gl_context_desc;

PC_API pc_gl_context_desc pc_gl_context_defaults(void);
/// A back end that draws in that context. `context` must last until pc_engine_create() returns.
PC_API pc_backend pc_backend_gl_context(const pc_gl_context_desc *context);

/// Start from pc_gl_show_defaults().
typedef struct pc_gl_show_desc {
    uint32_t stamp;         ///< Set by pc_gl_show_defaults(); leave it alone.
    pc_texture target;      ///< A lasting PC_PIXEL_SRGB8 target. Default: none, which is refused.
    uint32_t framebuffer;   ///< OpenGL's name for it. It may be multisampled. Default: 0, the window's.
    int32_t x, y;           ///< The bottom left corner, as for glViewport(). Default: 0, 0.
    uint32_t width, height; ///< Default: 0 by 0, for the target's own.
    bool blend;             ///< Covers what is there by its alpha, and does not replace it. Default: false.
} pc_gl_show_desc;

PC_API pc_gl_show_desc pc_gl_show_defaults(void);
/// Draws a target, as the frames that have ended left it, upright and sRGB-encoded into one of your framebuffers. It
/// neither waits nor reads back. Fails unless the engine's back end is from pc_backend_gl_context(), or it is in a
/// browser.
PC_API bool pc_gl_show(pc_engine *engine, const pc_gl_show_desc *desc, pc_error *err);

/// A browser may take the context away at any time, and then every call that draws fails. Call this before each frame.
/// `*can_draw` is false until the context is back. Then it makes the engine's resources again, and all handles stay
/// good, but your own targets are blank. Outside a browser it does nothing, and `*can_draw` is true.
PC_API bool pc_gl_recover(pc_engine *engine, bool *can_draw, pc_error *err);

#endif
