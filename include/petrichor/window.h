/// A window with an engine, its input and a loop of fixed steps. Link petrichor-window, which opens SDL2 at run time.
///
///     while (pc_window_begin_frame(window, &frame, &err) && !frame.close_requested) {
///         for (const pc_input *input; (input = pc_window_step(window));) advance_the_game(input);
///         draw_the_game(frame.target, frame.blend);
///         pc_window_present(window, &err);
///     }
///
/// A process has one window at a time, which its main thread must use.
#ifndef PETRICHOR_WINDOW_H
#define PETRICHOR_WINDOW_H

#include <petrichor/engine.h>
#include <petrichor/input.h>
#include <petrichor/texture.h>

typedef struct pc_window pc_window;

typedef enum pc_window_backend {
    PC_WINDOW_AUTO, ///< OpenGL where it runs on a real GPU, and the software rasteriser everywhere else.
    PC_WINDOW_CPU,
    PC_WINDOW_GL,
} pc_window_backend;

/// Start from pc_window_defaults().
typedef struct pc_window_desc {
    uint32_t stamp;            ///< Set by pc_window_defaults(); leave it alone.
    const char *title;         ///< UTF-8. Copied. Default: "Petrichor".
    uint32_t width, height;    ///< In the desktop's units, 1 to 16384. Default: 1280 by 720.
    pc_window_backend backend; ///< Default: auto.
    pc_engine_desc engine;     ///< Its back end is ignored. Default: pc_engine_defaults().
    bool resizable;            ///< Default: true.
    bool fullscreen;           ///< At the desktop's own resolution. Default: false.
    bool vsync;                ///< Holds frames to the display's rate. Default: true.
    bool high_dpi;             ///< Draws every pixel of a dense display. Default: true.
    double step;               ///< Seconds, 0.0001 to 10. Default: PC_STEP.
    uint32_t max_steps;        ///< In one frame, at least 1. Time beyond them is dropped. Default: 8.
} pc_window_desc;

PC_API pc_window_desc pc_window_defaults(void);
/// Fails, with `*out` NULL, on a bad field; and with PC_ERROR_DEVICE without SDL2, a display or the back end.
PC_API bool pc_window_create(const pc_window_desc *desc, pc_window **out, pc_error *err);
/// Destroys its engine too. NULL is allowed.
PC_API void pc_window_destroy(pc_window *window);
/// It lasts as long as the window. Do not destroy it.
PC_API pc_engine *pc_window_engine(const pc_window *window);

PC_API void pc_window_set_title(pc_window *window, const char *title);
PC_API bool pc_window_set_fullscreen(pc_window *window, bool fullscreen, pc_error *err);
PC_API void pc_window_set_vsync(pc_window *window, bool vsync);

/// All of it is good until the next frame begins.
typedef struct pc_window_frame {
    pc_texture target;      ///< Draw into this. It is PC_PIXEL_SRGB8, and the window replaces it to resize it.
    uint32_t width, height; ///< Of the target, in pixels.
    float scale;            ///< Pixels in one of the desktop's units: the scale for an overlay.
    bool resized;           ///< The target is new, as it is in the first frame.
    bool fullscreen;
    bool close_requested; ///< In this frame the user closed the window, or the process was asked to end.
    double seconds;       ///< Since the frame before began. 0 in the first.
    uint32_t steps;       ///< How many are due, for pc_window_step().
    float blend;          ///< The moment to draw after them, from 0 at the step before to 1 at the latest.
    /// Since the frame before, for what is not stepped, such as menus. A mouse button goes down or up at most once in a
    /// frame, and then the mouse is where that happened.
    const pc_input *input;
} pc_window_frame;

/// Takes in events, fits the target to the window, and reads the clock.
PC_API bool pc_window_begin_frame(pc_window *window, pc_window_frame *out, pc_error *err);
/// The input for the next step that is due in this frame, or NULL if there is none. Each press, release and movement
/// reaches exactly one step, however frames and steps fall. It is good until the next call.
PC_API const pc_input *pc_window_step(pc_window *window);
/// Shows the target, over black. With vsync, it waits for the display.
PC_API bool pc_window_present(pc_window *window, pc_error *err);

#endif
