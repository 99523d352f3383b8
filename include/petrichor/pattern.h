/// Pictures made by rule: checkers, noise, gradients, masonry or a function of your own, and their normal maps.
#ifndef PETRICHOR_PATTERN_H
#define PETRICHOR_PATTERN_H

#include <petrichor/image.h>
#include <petrichor/maths.h>

typedef enum pc_pattern_kind {
    PC_PATTERN_CHECKER,
    PC_PATTERN_NOISE,
    PC_PATTERN_GRADIENT,
    PC_PATTERN_CUSTOM,
    PC_PATTERN_MASONRY,
} pc_pattern_kind;

/// The colour at `uv`, the middle of a pixel; 0, 0 is the top left corner and 1, 1 the bottom right. It is called
/// once a pixel, row by row, on the thread that called pc_image_from_pattern().
typedef pc_rgba pc_pattern_function(void *user, pc_vec2 uv);

/// Bricks, paving, cobbles, slates or planks. Each number is from 0 to 1, and lengths are shares of a brick's shorter
/// side.
typedef struct pc_masonry {
    float bond;           ///< How far each course is set along from the one above, as a share of a brick. Default: 0.5.
    float stagger;        ///< How far the upright joints stray from their places. Default: 0.
    float mortar;         ///< The width of a joint. Default: 0.14.
    pc_rgba mortar_color; ///< Default: a warm grey.
    float variation;      ///< Of brightness from brick to brick. Default: 0.3.
    float grain;          ///< Fine speckle and pitting. Default: 0.3.
    float streaks;        ///< Grain that runs along each brick, as in wood or slate. Default: 0.
    float stains;         ///< Broad patches of dirt that run down over bricks and joints alike. Default: 0.3.
    float bevel;          ///< The width of the slope at a brick's edge. Default: 0.12.
    float rounding;       ///< Of the corners: 1 makes cobbles. Default: 0.15.
    float unevenness;     ///< How far edges wander and faces tilt. Default: 0.3.
} pc_masonry;

/// Start from one of the functions below, then change what you like. Colours are mixed in linear light.
typedef struct pc_pattern {
    uint32_t stamp; ///< Set by the functions below; leave it alone.
    pc_pattern_kind kind;
    uint32_t width, height; ///< 1 to 16384. Default: 256.
    pc_pixel_format format; ///< The 8-bit formats clamp each channel to 0 to 1. Default: PC_PIXEL_SRGB8.
    pc_rgba from, to;       ///< The two colours of a checker, noise or gradient, and the range of those of bricks.
    uint32_t cells;     ///< Squares of a checker or of the coarsest noise, or bricks, across: 1 to 16384. Default: 8.
    uint32_t octaves;   ///< Layers of noise, each twice as fine: 1 to 12. Default: 4.
    uint32_t seed;      ///< Of noise and masonry.
    pc_vec2 start, end; ///< The UVs at which a gradient is `from` and `to`. Default: 0, 0 and 0, 1 (top to bottom).
    pc_pattern_function *function;
    void *user;
    uint32_t cells_down; ///< Up to 16384. Default: 0, for `cells`, or three times as many courses of masonry.
    float persistence;   ///< The strength of each layer of noise over that of the one before, 0 to 1. Default: 0.5.
    float threshold;     ///< The level of noise, 0 to 1, that is half way between the colours. Default: 0.5.
    float contrast;      ///< Stretches noise about that level, 0 to 1000. At 3 it reaches both colours. Default: 1.
    pc_masonry masonry;
    float relief; ///< Above 0, the picture is the pattern's normal map, with slopes times this. Up to 100. Default: 0.
} pc_pattern;

/// The top left square is `from`.
PC_API pc_pattern pc_pattern_checker(pc_rgba from, pc_rgba to);
/// Smooth noise between two colours that tiles without a seam. A seed gives the same picture on every machine.
PC_API pc_pattern pc_pattern_noise(pc_rgba from, pc_rgba to, uint32_t seed);
PC_API pc_pattern pc_pattern_gradient(pc_rgba from, pc_rgba to);
PC_API pc_pattern pc_pattern_custom(pc_pattern_function *function, void *user);
/// Courses of bricks that tile without a seam.
PC_API pc_pattern pc_pattern_masonry(pc_rgba from, pc_rgba to, uint32_t seed);
/// The normal map that goes with a pattern, as PC_PIXEL_RGBA8 with green pointing up. Bricks stand out from their
/// mortar, `to` stands above `from`, and a custom pattern is as high as it is bright. A `relief` of 1 is natural.
PC_API pc_pattern pc_pattern_normals(pc_pattern pattern, float relief);

/// Paints a new image, which lasts until pc_image_destroy() or the engine's end.
/// On a bad field or lack of memory: returns false and sets `*out` to {0}.
PC_API bool pc_image_from_pattern(pc_engine *engine, const pc_pattern *pattern, pc_image *out, pc_error *err);

#endif
