/// Drawing a scene: as a still picture, or live into a target.
#ifndef PETRICHOR_VIEW_H
#define PETRICHOR_VIEW_H

#include <petrichor/atmosphere.h>
#include <petrichor/environment.h>
#include <petrichor/frame.h>
#include <petrichor/post.h>
#include <petrichor/scene.h>
#include <petrichor/screen_effects.h>
#include <petrichor/shadows.h>

typedef enum pc_viewpoint {
    PC_VIEWPOINT_FRAME,   ///< Along the direction from `position` to `target`, from where the scene fills the picture.
    PC_VIEWPOINT_LOOK_AT, ///< From `position` to `target`.
    PC_VIEWPOINT_NODE,    ///< From `node`, through its own camera if it has one. Its scale is ignored.
} pc_viewpoint;

typedef enum pc_background {
    PC_BACKGROUND_BACKDROP,    ///< `background_color` in the middle, darkening softly towards the corners.
    PC_BACKGROUND_COLOR,       ///< Exactly `background_color`, whatever the exposure and the tone mapper.
    PC_BACKGROUND_ENVIRONMENT, ///< The environment that lights the scene.
    PC_BACKGROUND_TRANSPARENT,
} pc_background;

/// Shows marked nodes through what hides them, in a flat colour. One marked node never shows through another.
typedef struct pc_xray {
    uint32_t layers; ///< It marks the nodes in any of these; see pc_node_set_layers(). Default: 0, for none.
    pc_rgba color;   ///< Default: a translucent orange.
} pc_xray;

/// A second scene over the first, such as a held weapon or a map. It has its own camera, depth, lights and shadows, and
/// shares the first's post chain.
typedef struct pc_inset {
    pc_scene scene; ///< Default: none.
    /// Copied. It may have an inset in turn, up to PC_MAX_INSETS. With a transparent background, the first scene shows
    /// around it. Default: NULL, for the outer view with such a background.
    const struct pc_view_desc *view;
    pc_vec2 min, max; ///< Its corners, from 0, 0 at the target's top left to 1, 1. Default: the whole target.
} pc_inset;

enum { PC_MAX_INSETS = 4 };

/// Start from pc_view_defaults().
typedef struct pc_view_desc {
    uint32_t stamp;         ///< Set by pc_view_defaults(); leave it alone.
    uint32_t width, height; ///< Of a still. A live frame has its target's size. Default: 1280 by 720.

    pc_viewpoint viewpoint;   ///< Default: frame the scene.
    pc_vec3 position, target; ///< Two different points. Default: the origin, from the front right and a little above.
    pc_vec3 up;               ///< Default: +Y.
    float margin;             ///< For framing: the share of the picture's height or width left clear, 0 to 0.9.
                              ///< Default: 0.1.
    pc_node node;             ///< For PC_VIEWPOINT_NODE. Default: none.
    pc_camera_desc camera;    ///< Default: pc_camera_defaults().

    pc_environment environment;  ///< It adds to the scene's lights. Default: none, for the built-in studio.
    float environment_intensity; ///< Multiplies its light; 0 turns it off. Default: 1.
    float environment_rotation;  ///< Turns it about +Y. Default: 0.
    pc_background background;    ///< Default: the backdrop.
    pc_rgb background_color;     ///< Each 0 to 1. Default: a slate grey.

    float exposure;     ///< In stops, -64 to 64. At 0, a light value of 1 is 1 into the tone mapper. Default: 0.
    pc_tonemap tonemap; ///< Default: neutral.
    bool plain;         ///< Leaves out all effects beyond direct and environment light. Default: false.
    uint32_t samples;   ///< Frames that a still averages for each pixel, 1 to 256. Default: 6.
    bool antialias;     ///< Whether a live frame has its edges smoothed after tone mapping. Default: true.
    float bloom;        ///< The share of light that spreads around bright things, 0 to 1. Default: 0.02.

    double time; ///< In seconds, for all that moves by itself. While it is 0, each live frame counts as 1/60 s to auto
                 ///< exposure. Default: 0.
    uint32_t anisotropy; ///< Taps for maps that are trilinear and ask for no more than 1, up to 16. Default: 1.
    float detail_pixels; ///< How far a level of detail may stray on screen. At 0 there are no levels. Default: 1.
    /// A still with more pixels than the square of this, or too large for the device, is drawn in tiles of at most this
    /// side. From 64 to 16384. Default: 3072.
    uint32_t tile_size;
    pc_ambient ambient;
    pc_sky sky;
    pc_fog fog;
    pc_shadow_settings shadows;
    pc_occlusion occlusion;
    pc_screen_reflections reflections;
    pc_post post;
    pc_xray xray;
    pc_inset inset;
    bool probes;       ///< Whether the scene's reflection probes are captured and read. Default: true.
    bool shows_bounds; ///< Draws the box by which each node is culled. Default: false.

    bool rain;       ///< Whether the scene's falling drops and their bursts are drawn. Default: true.
    float shutter;   ///< The seconds of its fall that a streak of rain shows, 0 to 1. Default: 0.03.
    float rain_haze; ///< Multiplies the haze that rain makes, in the distance and round lamps, 0 to 100. Default: 1.
    float haze;      ///< From 0 to 1: the halos and beams of lights, with or without rain. Default: 0.
} pc_view_desc;

PC_API pc_view_desc pc_view_defaults(void);
/// Turns the view into a PC_VIEWPOINT_LOOK_AT that frames the scene as it now stands, at the view's width and height,
/// so that the camera stays put when the scene moves.
PC_API bool pc_view_frame_scene(pc_engine *engine, pc_scene scene, pc_view_desc *view, pc_error *err);

/// Draws a supersampled still and waits for it. It is PC_PIXEL_SRGB8 and depends on no earlier frame.
/// It drops any frame that was begun and not ended.
PC_API bool pc_scene_render(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_image *out, pc_error *err);
/// Draws a live frame into a target, without waiting: pc_frame_begin(), pc_frame_add_view() and pc_frame_end().
PC_API bool pc_scene_draw(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_texture target,
                          pc_error *err);
/// Adds the passes that draw a live view over the whole of `target`. The scene is drawn as it stands at
/// pc_frame_end(). Its materials may show any lasting target, as the passes before left it.
PC_API bool pc_frame_add_view(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_texture target,
                              pc_error *err);

/// The stops that auto exposure added in the latest frame or still of the scene that had it on, or 0.
PC_API bool pc_scene_auto_exposure(pc_engine *engine, pc_scene scene, float *out, pc_error *err);

#endif
