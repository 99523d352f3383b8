#include "screen.h"

#include <petrichor/opengl.h>

enum { PIXEL_SIZE = 4, ALIGNMENT = 64 };

static bool fail_in_sdl(const pc_screen *screen, const char *what, pc_error *err) {
    return pc_window_fail(err, PC_ERROR_DEVICE, "%s: %s", what, screen->sdl->GetError());
}

// ---- Opening

// It is hidden until it is known to work, so that trying a back end does not flash on the desktop.
static bool create_window(pc_screen *screen, const pc_window_desc *desc, uint32_t flags, pc_error *err) {
    flags |= SDL_WINDOW_HIDDEN | (desc->resizable ? SDL_WINDOW_RESIZABLE : 0)
             | (desc->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) | (desc->high_dpi ? SDL_WINDOW_ALLOW_HIGHDPI : 0);
    screen->window = screen->sdl->CreateWindow(desc->title ? desc->title : "", SDL_WINDOWPOS_CENTERED,
                                               SDL_WINDOWPOS_CENTERED, (int)desc->width, (int)desc->height, flags);
    return screen->window || fail_in_sdl(screen, "cannot open a window", err);
}

static bool create_engine(pc_screen *screen, const pc_window_desc *desc, pc_backend backend, pc_error *err) {
    pc_engine_desc engine = desc->engine;
    engine.backend = backend;
    return pc_engine_create(&engine, &screen->engine, err);
}

static bool create_context(pc_screen *screen, const pc_window_desc *desc, bool es, pc_error *err) {
    const pc_sdl *sdl = screen->sdl;
    pc_screen_close(screen);
    sdl->GL_ResetAttributes();
    sdl->GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    sdl->GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    sdl->GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    for (SDL_GLattr size = SDL_GL_RED_SIZE; size <= SDL_GL_BLUE_SIZE; size++) sdl->GL_SetAttribute(size, 8);
    sdl->GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    if (!create_window(screen, desc, SDL_WINDOW_OPENGL, err)) return false;
    screen->context = sdl->GL_CreateContext(screen->window);
    return screen->context || fail_in_sdl(screen, "the display has no OpenGL 3.3 or OpenGL ES 3.0", err);
}

static bool open_with_gl(pc_screen *screen, const pc_window_desc *desc, pc_error *err) {
    pc_gl_context_desc context = pc_gl_context_defaults();
    context.find_function = screen->sdl->GL_GetProcAddress;
    context.gpu_only = desc->backend == PC_WINDOW_AUTO;
    return (create_context(screen, desc, false, NULL) || create_context(screen, desc, true, err))
           && create_engine(screen, desc, pc_backend_gl_context(&context), err);
}

static bool open_with_cpu(pc_screen *screen, const pc_window_desc *desc, pc_error *err) {
    pc_screen_close(screen);
    return create_window(screen, desc, 0, err) && create_engine(screen, desc, pc_backend_cpu(), err);
}

bool pc_screen_open(pc_screen *screen, const pc_window_desc *desc, pc_error *err) {
    bool ok = desc->backend == PC_WINDOW_GL ? open_with_gl(screen, desc, err)
                                            : (desc->backend == PC_WINDOW_AUTO && open_with_gl(screen, desc, NULL))
                                                  || open_with_cpu(screen, desc, err);
    if (ok) screen->sdl->ShowWindow(screen->window);
    return ok;
}

static void drop_target(pc_screen *screen) {
    if (screen->engine) pc_texture_destroy(screen->engine, screen->target);
    if (screen->pixels) screen->allocator.release(screen->allocator.user, screen->pixels);
    screen->pixels = NULL;
    screen->target = (pc_texture){0};
    screen->width = screen->height = 0;
}

void pc_screen_close(pc_screen *screen) {
    drop_target(screen);
    pc_engine_destroy(screen->engine);
    if (screen->context) screen->sdl->GL_DeleteContext(screen->context);
    if (screen->window) screen->sdl->DestroyWindow(screen->window);
    *screen = (pc_screen){.sdl = screen->sdl, .allocator = screen->allocator};
}

// ---- Frames

static bool measure(const pc_screen *screen, uint32_t *width, uint32_t *height, pc_error *err) {
    int w = 0, h = 0;
    if (screen->context) {
        screen->sdl->GL_GetDrawableSize(screen->window, &w, &h);
    } else {
        const SDL_Surface *surface = screen->sdl->GetWindowSurface(screen->window);
        if (!surface) return fail_in_sdl(screen, "the window has no pixels to draw on", err);
        w = surface->w;
        h = surface->h;
    }
    *width = w > 0 ? (uint32_t)w : 1;
    *height = h > 0 ? (uint32_t)h : 1;
    return true;
}

bool pc_screen_fit(pc_screen *screen, bool *resized, pc_error *err) {
    uint32_t width = 0, height = 0;
    if (!measure(screen, &width, &height, err)) return false;
    *resized = width != screen->width || height != screen->height;
    if (!*resized) return true;
    drop_target(screen);
    if (!pc_texture_create_target(screen->engine, width, height, PC_PIXEL_SRGB8, &screen->target, err)) return false;
    if (!screen->context) {
        size_t size = (size_t)width * height * PIXEL_SIZE;
        screen->pixels = screen->allocator.allocate(screen->allocator.user, size, ALIGNMENT);
        if (!screen->pixels) return pc_window_fail(err, PC_ERROR_MEMORY, "out of memory for %zu bytes", size);
    }
    screen->width = width;
    screen->height = height;
    return true;
}

static void put_over_black(uint8_t *pixels, size_t size) {
    for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += PIXEL_SIZE)
        for (int c = 0; pixel[3] < UINT8_MAX && c < 3; c++)
            pixel[c] = (pixel[c] * pixel[3] + UINT8_MAX / 2) / UINT8_MAX;
}

static bool show_through_surface(pc_screen *screen, pc_error *err) {
    const pc_sdl *sdl = screen->sdl;
    size_t pitch = (size_t)screen->width * PIXEL_SIZE, size = pitch * screen->height;
    if (!pc_texture_read(screen->engine, screen->target, screen->pixels, size, err)) return false;
    put_over_black(screen->pixels, size);
    SDL_Surface *surface = sdl->GetWindowSurface(screen->window);
    // The window may have been resized since the frame began.
    bool ok = surface
              && sdl->ConvertPixels(SDL_min(surface->w, (int)screen->width), SDL_min(surface->h, (int)screen->height),
                                    SDL_PIXELFORMAT_RGBA32, screen->pixels, (int)pitch, surface->format->format,
                                    surface->pixels, surface->pitch)
                     == 0
              && sdl->UpdateWindowSurface(screen->window) == 0;
    return ok || fail_in_sdl(screen, "cannot show a frame", err);
}

bool pc_screen_show(pc_screen *screen, pc_error *err) {
    if (!screen->width) return pc_window_fail(err, PC_ERROR_ARGUMENT, "call pc_window_begin_frame() first");
    if (!screen->context) return show_through_surface(screen, err);
    pc_gl_show_desc show = pc_gl_show_defaults();
    show.target = screen->target;
    if (!pc_gl_show(screen->engine, &show, err)) return false;
    screen->sdl->GL_SwapWindow(screen->window);
    return true;
}
