/// Frames: lists of passes that each read some textures and write a target.
///
/// Passes run in the order in which they were added. A pass is dropped unless what it writes is a lasting target or
/// is read by a pass that runs. Any failure from pc_frame_begin() to pc_frame_end() ends the frame.
#ifndef PETRICHOR_FRAME_H
#define PETRICHOR_FRAME_H

#include <petrichor/maths.h>
#include <petrichor/texture.h>

/// How unbounded light is fitted to a display.
typedef enum pc_tonemap {
    PC_TONEMAP_NEUTRAL, ///< Khronos PBR Neutral, which keeps base colours true.
    PC_TONEMAP_ACES,    ///< A fit of the ACES film curve: more contrast.
    PC_TONEMAP_AGX,     ///< Soft, with bright colours fading to white.
    PC_TONEMAP_NONE,    ///< Clipped at 1 in a PC_PIXEL_SRGB8 picture, and left alone in a PC_PIXEL_FLOAT target.
} pc_tonemap;

/// Starts an empty frame, dropping any that was not ended.
PC_API void pc_frame_begin(pc_engine *engine);
/// Hands the passes to the device, without waiting. Fails, naming both, if a pass reads a texture that no earlier
/// pass has written. A frame like the last few allocates nothing.
PC_API bool pc_frame_end(pc_engine *engine, pc_error *err);
/// Waits until the device has drawn every frame that was ended.
PC_API bool pc_frame_wait(pc_engine *engine, pc_error *err);

/// Makes a target that lasts until the frame ends, for one pass to hand a picture to another. Its memory comes from
/// a pool, and only if a pass that runs uses it. `name` is for messages; the rest is as for
/// pc_texture_create_target().
PC_API bool pc_frame_add_target(pc_engine *engine, const char *name, uint32_t width, uint32_t height,
                                pc_pixel_format format, pc_texture *out, pc_error *err);

/// In a PC_PIXEL_SRGB8 target, blending is of the encoded values, as in a browser.
typedef enum pc_quad_blend {
    PC_QUAD_OVER,    ///< Covers what is there by its alpha.
    PC_QUAD_ADD,     ///< Adds its colour times its alpha.
    PC_QUAD_REPLACE, ///< Replaces colour and alpha.
} pc_quad_blend;

/// A rectangle of colour or of a texture. Start from pc_quad_defaults().
typedef struct pc_quad_desc {
    uint32_t stamp;         ///< Set by pc_quad_defaults(); leave it alone.
    pc_vec2 min, max;       ///< Its corners, from 0, 0 at the target's top left to 1, 1. Default: the whole target.
    pc_rgba color;          ///< It multiplies the texture. Default: opaque white.
    pc_texture texture;     ///< Any but the pass's own target. Default: none.
    pc_vec2 uv_min, uv_max; ///< The part of the texture to show. Default: all of it.
    pc_sampling sampling;   ///< Default: trilinear and clamped.
    pc_quad_blend blend;    ///< Default: over.
} pc_quad_desc;

/// A pass of your own. It writes `target` and reads the textures of its quads. Start from pc_pass_defaults().
typedef struct pc_pass_desc {
    uint32_t stamp;            ///< Set by pc_pass_defaults(); leave it alone.
    const char *name;          ///< For messages and statistics. Copied. Default: "pass".
    pc_texture target;         ///< Default: none, which is refused.
    bool clear;                ///< Without it, the pass draws over its target and so reads it too. Default: false.
    pc_rgba clear_color;       ///< Default: transparent.
    const pc_quad_desc *quads; ///< Copied, and drawn in order. Default: none.
    uint32_t quad_count;
} pc_pass_desc;

PC_API pc_quad_desc pc_quad_defaults(void);
PC_API pc_pass_desc pc_pass_defaults(void);
PC_API bool pc_frame_add_pass(pc_engine *engine, const pc_pass_desc *desc, pc_error *err);

typedef struct pc_pass_stats {
    const char *name;
    double seconds; ///< 0 unless passes are being timed.
    uint32_t draws;
    uint64_t triangles;
} pc_pass_stats;

typedef struct pc_frame_stats {
    const pc_pass_stats *passes; ///< Those that ran, in order. They last until the next frame or still begins.
    uint32_t pass_count;
    uint32_t dropped_pass_count;
} pc_frame_stats;

/// Turns the timing of passes on or off (the default). It waits for the device after each pass, which slows a GPU.
PC_API void pc_frame_time_passes(pc_engine *engine, bool enabled);
/// What the frame that was last ended did.
PC_API pc_frame_stats pc_frame_get_stats(const pc_engine *engine);

#endif
