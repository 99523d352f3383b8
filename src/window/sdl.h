// SDL2, opened at run time so that a program which links this library still starts where there is none.
#pragma once

#include <petrichor/base.h>

// The header's prototypes only lend their types to our pointers. Nothing links against them.
#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

// clang-format off
#define PC_SDL_FUNCTIONS(X)                                                                                           \
    X(ConvertPixels) X(CreateWindow) X(Delay) X(DestroyWindow) X(GL_CreateContext) X(GL_DeleteContext)                \
    X(GL_GetDrawableSize) X(GL_GetProcAddress) X(GL_ResetAttributes) X(GL_SetAttribute) X(GL_SetSwapInterval)         \
    X(GL_SwapWindow) X(GameControllerClose) X(GameControllerFromInstanceID) X(GameControllerGetAttached)              \
    X(GameControllerGetAxis) X(GameControllerOpen) X(GetCurrentDisplayMode) X(GetCurrentVideoDriver) X(GetError)      \
    X(GetPerformanceCounter) X(GetPerformanceFrequency) X(GetWindowDisplayIndex) X(GetWindowFlags) X(GetWindowSize)   \
    X(GetWindowSurface) X(InitSubSystem) X(JoystickGetDeviceInstanceID) X(NumJoysticks) X(PollEvent) X(Quit)          \
    X(QuitSubSystem) X(SetHint) X(SetWindowFullscreen) X(SetWindowTitle) X(ShowWindow) X(UpdateWindowSurface)         \
    X(WasInit)
// clang-format on

typedef struct pc_sdl {
#define X(name) __typeof__(SDL_##name) *(name);
    PC_SDL_FUNCTIONS(X)
#undef X
} pc_sdl;

// Loads SDL, and starts its video on a real display and its gamepads if it can. A failure leaves nothing to stop.
bool pc_sdl_start(pc_sdl *sdl, pc_error *err);
void pc_sdl_stop(const pc_sdl *sdl);

// Fills in an error and returns false. This library sees only the engine's public side, so it has its own.
#define pc_window_fail(err, code, ...) (pc_window_error(err, code, __VA_ARGS__), (bool){false})
void pc_window_error(pc_error *err, pc_error_code code, const char *format, ...) __attribute__((format(printf, 3, 4)));
