/// Pictures made by rule: checkers, noise, gradients, or a function of your own.
#ifndef PETRICHOR_PATTERN_H
#define PETRICHOR_PATTERN_H

#include <petrichor/image.h>
#include <petrichor/maths.h>

typedef enum pc_pattern_kind {
    PC_PATTERN_CHECKER,
    PC_PATTERN_NOISE,
    PC_PATTERN_GRADIENT,
    PC_PATTERN_CUSTOM,
} pc_pattern_kind;

/// The colour at `uv`, the middle of a pixel; 0, 0 is the top left corner and 1, 1 the bottom right. It is called
/// once a pixel, row by row, on the thread that called pc_image_from_pattern().
typedef pc_rgba pc_pattern_function(void *user, pc_vec2 uv);

/// Start from one of the functions below, then change what you like. Colours are mixed in linear light.
typedef struct pc_pattern {
    uint32_t stamp; ///< Set by the functions below; leave it alone.
    pc_pattern_kind kind;
    uint32_t width, height; ///< 1 to 16384. Default: 256.
    pc_pixel_format format; ///< The 8-bit formats clamp each channel to 0 to 1. Default: PC_PIXEL_SRGB8.
    pc_rgba from, to;       ///< The two colours of a checker, noise or gradient.
    uint32_t cells;     ///< Squares of a checker, or of the coarsest noise, along each side: 1 to 16384. Default: 8.
    uint32_t octaves;   ///< Layers of noise, each twice as fine and half as strong: 1 to 12. Default: 4.
    uint64_t seed;      ///< Of noise.
    pc_vec2 start, end; ///< The UVs at which a gradient is `from` and `to`. Default: 0, 0 and 0, 1 (top to bottom).
    pc_pattern_function *function;
    void *user;
} pc_pattern;

/// The top left square is `from`.
PC_API pc_pattern pc_pattern_checker(pc_rgba from, pc_rgba to);
/// Smooth noise between two colours that tiles without a seam. A seed gives the same picture on every machine.
PC_API pc_pattern pc_pattern_noise(pc_rgba from, pc_rgba to, uint64_t seed);
PC_API pc_pattern pc_pattern_gradient(pc_rgba from, pc_rgba to);
PC_API pc_pattern pc_pattern_custom(pc_pattern_function *function, void *user);

/// Paints a new image, which lasts until pc_image_destroy() or the engine's end.
/// On a bad field or lack of memory: returns false and sets `*out` to {0}.
PC_API bool pc_image_from_pattern(pc_engine *engine, const pc_pattern *pattern, pc_image *out, pc_error *err);

#endif
