// The public window: a screen, its events and a clock.
#include "clock.h"
#include "events.h"
#include "screen.h"

#include <petrichor/weather.h>

enum { LARGEST_SIDE = 16384, USUAL_REFRESH_RATE = 60 };

struct pc_window {
    pc_sdl sdl;
    pc_screen screen;
    pc_events events;
    pc_step_clock clock;
    pc_input frame_input, step_input;
    uint32_t steps_due;
    bool vsync, swap_waits;
    double frame_began; // 0 before the first.
    double next_refresh;
};

pc_window_desc pc_window_defaults(void) {
    return (pc_window_desc){
        .stamp = PC_STAMP,
        .title = "Petrichor",
        .width = 1280,
        .height = 720,
        .engine = pc_engine_defaults(),
        .resizable = true,
        .vsync = true,
        .high_dpi = true,
        .step = PC_STEP,
        .max_steps = 8,
    };
}

static bool check_range(double value, double low, double high, const char *field, pc_error *err) {
    return (value >= low && value <= high)
           || pc_window_fail(err, PC_ERROR_ARGUMENT, "window %s is %g; it must be from %g to %g", field, value, low,
                             high);
}

static bool check_window(const pc_window_desc *desc, pc_error *err) {
    if (desc->stamp != PC_STAMP)
        return pc_window_fail(err, PC_ERROR_ARGUMENT,
                              "window descriptor is not set up; start from pc_window_defaults()");
    if (!desc->engine.allocator.allocate || !desc->engine.allocator.release)
        return pc_window_fail(err, PC_ERROR_ARGUMENT, "engine allocator needs both of its functions");
    return check_range(desc->width, 1, LARGEST_SIDE, "width", err)
           && check_range(desc->height, 1, LARGEST_SIDE, "height", err)
           && check_range(desc->backend, 0, PC_WINDOW_GL, "backend", err)
           && check_range(desc->step, 0.0001, 10, "step", err)
           && check_range(desc->max_steps, 1, UINT32_MAX, "max_steps", err);
}

bool pc_window_create(const pc_window_desc *desc, pc_window **out, pc_error *err) {
    *out = NULL;
    pc_sdl sdl;
    if (!check_window(desc, err) || !pc_sdl_start(&sdl, err)) return false;
    const pc_allocator *allocator = &desc->engine.allocator;
    pc_window *window = allocator->allocate(allocator->user, sizeof *window, _Alignof(pc_window));
    if (!window) {
        pc_sdl_stop(&sdl);
        return pc_window_fail(err, PC_ERROR_MEMORY, "out of memory for a window");
    }
    *window = (pc_window){
        .sdl = sdl,
        .screen = {.sdl = &window->sdl, .allocator = *allocator},
        .events = {.sdl = &window->sdl},
        .clock = {.step = desc->step, .max_steps = desc->max_steps},
    };
    if (!pc_screen_open(&window->screen, desc, err)) {
        pc_window_destroy(window);
        return false;
    }
    pc_window_set_vsync(window, desc->vsync);
    *out = window;
    return true;
}

void pc_window_destroy(pc_window *window) {
    if (!window) return;
    const pc_allocator allocator = window->screen.allocator;
    pc_events_release(&window->events);
    pc_screen_close(&window->screen);
    pc_sdl_stop(&window->sdl);
    allocator.release(allocator.user, window);
}

pc_engine *pc_window_engine(const pc_window *window) { return window->screen.engine; }

void pc_window_set_title(pc_window *window, const char *title) {
    window->sdl.SetWindowTitle(window->screen.window, title ? title : "");
}

bool pc_window_set_fullscreen(pc_window *window, bool fullscreen, pc_error *err) {
    return window->sdl.SetWindowFullscreen(window->screen.window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0
           || pc_window_fail(err, PC_ERROR_DEVICE, "cannot change to or from full screen: %s", window->sdl.GetError());
}

void pc_window_set_vsync(pc_window *window, bool vsync) {
    window->vsync = vsync;
    window->swap_waits = window->screen.context && window->sdl.GL_SetSwapInterval(vsync) == 0 && vsync;
}

// ---- The loop

static double seconds_now(const pc_window *window) {
    return (double)window->sdl.GetPerformanceCounter() / (double)window->sdl.GetPerformanceFrequency();
}

static bool has_flag(const pc_window *window, uint32_t flag) {
    return window->sdl.GetWindowFlags(window->screen.window) & flag;
}

// Call it only when the target fits the window.
static float pixel_scale(const pc_window *window) {
    int width = 0;
    window->sdl.GetWindowSize(window->screen.window, &width, NULL);
    return width > 0 ? (float)window->screen.width / (float)width : 1;
}

bool pc_window_begin_frame(pc_window *window, pc_window_frame *out, pc_error *err) {
    *out = (pc_window_frame){.input = &window->frame_input};
    // Events need the scale, and may themselves change the size.
    bool was_resized = false;
    if (!pc_screen_fit(&window->screen, &was_resized, err)) return false;
    out->close_requested = pc_events_poll(&window->events, pixel_scale(window));
    if (!pc_screen_fit(&window->screen, &out->resized, err)) return false;
    pc_events_take(&window->events, PC_FOR_FRAME, &window->frame_input);
    out->resized |= was_resized;
    out->target = window->screen.target;
    out->width = window->screen.width;
    out->height = window->screen.height;
    out->scale = pixel_scale(window);
    out->fullscreen = has_flag(window, SDL_WINDOW_FULLSCREEN);

    double now = seconds_now(window);
    out->seconds = window->frame_began > 0 ? now - window->frame_began : 0;
    window->frame_began = now;
    out->steps = window->steps_due = pc_step_clock_advance(&window->clock, out->seconds);
    out->blend = (float)window->clock.owed;
    return true;
}

const pc_input *pc_window_step(pc_window *window) {
    if (!window->steps_due) return NULL;
    window->steps_due--;
    pc_events_take(&window->events, PC_FOR_STEP, &window->step_input);
    return &window->step_input;
}

// For when nothing else holds frames back: a window surface has no vertical blank to wait for.
static void sleep_until_refresh(pc_window *window) {
    const pc_sdl *sdl = &window->sdl;
    SDL_DisplayMode mode = {0};
    sdl->GetCurrentDisplayMode(sdl->GetWindowDisplayIndex(window->screen.window), &mode);
    double now = seconds_now(window);
    window->next_refresh += 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE);
    if (window->next_refresh > now)
        sdl->Delay((uint32_t)((window->next_refresh - now) * 1000));
    else
        window->next_refresh = now;
}

bool pc_window_present(pc_window *window, pc_error *err) {
    if (!pc_screen_show(&window->screen, err)) return false;
    if ((window->vsync && !window->swap_waits) || has_flag(window, SDL_WINDOW_MINIMIZED)) sleep_until_refresh(window);
    return true;
}
