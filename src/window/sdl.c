#include "sdl.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY "libSDL2-2.0.so.0"

void pc_window_error(pc_error *err, pc_error_code code, const char *format, ...) {
    if (!err) return;
    va_list arguments;
    va_start(arguments, format);
    err->code = code;
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}

// The library is never closed: the drivers that it loads leave handlers behind for the end of the process.
static bool load(pc_sdl *sdl, pc_error *err) {
    void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (!library) return pc_window_fail(err, PC_ERROR_DEVICE, "a window needs SDL2: %s", dlerror());
    const char *missing = NULL;
#define X(name) missing = (sdl->name = (__typeof__(sdl->name))dlsym(library, "SDL_" #name)) ? missing : #name;
    PC_SDL_FUNCTIONS(X)
#undef X
    return !missing || pc_window_fail(err, PC_ERROR_DEVICE, LIBRARY " is too old: it lacks SDL_%s", missing);
}

// With no display, SDL falls back on drivers that show nothing.
static bool has_display(const pc_sdl *sdl) {
    const char *driver = sdl->GetCurrentVideoDriver(), *chosen = getenv("SDL_VIDEODRIVER");
    if (chosen && *chosen) return true;
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0;
}

bool pc_sdl_start(pc_sdl *sdl, pc_error *err) {
    if (!load(sdl, err)) return false;
    if (sdl->WasInit(SDL_INIT_VIDEO))
        return pc_window_fail(err, PC_ERROR_ARGUMENT, "this process already has a window, or uses SDL's video itself");
    bool started = sdl->InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (!started || !has_display(sdl)) {
        pc_window_error(err, PC_ERROR_DEVICE, "there is no display to open a window on (%s)",
                        started ? "neither DISPLAY nor WAYLAND_DISPLAY names one that answers" : sdl->GetError());
        pc_sdl_stop(sdl);
        return false;
    }
    // X11 takes pixels as they are. Left to itself, SDL would send them through OpenGL, even a software one.
    if (strcmp(sdl->GetCurrentVideoDriver(), "x11") == 0) sdl->SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    sdl->SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    sdl->SetHint("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
    sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return true;
}

// The program may be using other parts of SDL, such as its sound.
void pc_sdl_stop(const pc_sdl *sdl) {
    sdl->QuitSubSystem(sdl->WasInit(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER));
    if (!sdl->WasInit(SDL_INIT_EVERYTHING)) sdl->Quit();
}
