/// Drawing a side view. Drawing never advances the world, and a frame depends on no earlier one.
#ifndef PETRICHOR_SIDE_VIEW_H
#define PETRICHOR_SIDE_VIEW_H

#include <petrichor/frame.h>
#include <petrichor/post.h>
#include <petrichor/side.h>

/// Start from pc_side_view_defaults().
typedef struct pc_side_view_desc {
    uint32_t stamp;             ///< Set by pc_side_view_defaults(); leave it alone.
    uint32_t width, height;     ///< Of a still. A live frame has its target's size. Default: 1280 by 720.
    float blend;                ///< The moment to show, from 0 at the step before to 1 at the latest. Default: 1.
    float exposure;             ///< In stops, -64 to 64. Default: 0.
    pc_tonemap tonemap;         ///< Default: neutral.
    float bloom;                ///< The share of light that spreads around bright things, 0 to 1. Default: 0.05.
    float shutter;              ///< The seconds of its fall that a streak of rain shows, 0 to 1. Default: 0.05.
    bool plain;                 ///< Leaves out bloom, grading and the lens's effects. Default: false.
    bool lighting, water, rain; ///< Each can be left out, to see what it does and costs. Default: true.
    pc_post post;
    /// A still with more pixels than the square of this is drawn in strips of about as many. From 64 to 16384.
    /// Default: 3072.
    uint32_t tile_size;
} pc_side_view_desc;

PC_API pc_side_view_desc pc_side_view_defaults(void);
/// Draws a still and waits for it. It is PC_PIXEL_SRGB8. It drops any frame that was begun and not ended.
PC_API bool pc_side_render(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_image *out,
                           pc_error *err);
/// Draws a live frame into a target, without waiting: pc_frame_begin(), pc_frame_add_side_view() and pc_frame_end().
PC_API bool pc_side_draw(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_texture target,
                         pc_error *err);
/// Adds the passes that draw the scene, as it stands now, over the whole of `target`.
PC_API bool pc_frame_add_side_view(pc_engine *engine, pc_side side, const pc_side_view_desc *view, pc_texture target,
                                   pc_error *err);

/// The stops that auto exposure added in the latest frame or still of the scene that had it on, or 0.
PC_API bool pc_side_auto_exposure(pc_engine *engine, pc_side side, float *out, pc_error *err);

/// The point of the picture plane under a pixel of a target that is `width` by `height`, with 0, 0 at its top left.
PC_API pc_vec2 pc_side_camera_point(const pc_side_camera *camera, pc_vec2 pixel, uint32_t width, uint32_t height);

#endif
