/// The screen overlay: rectangles, pictures and labels in pixels, over a finished picture of either view.
#ifndef PETRICHOR_OVERLAY_H
#define PETRICHOR_OVERLAY_H

#include <petrichor/font.h>
#include <petrichor/frame.h>

/// A corner, the middle of an edge, or the centre.
typedef enum pc_anchor {
    PC_ANCHOR_TOP_LEFT,
    PC_ANCHOR_TOP,
    PC_ANCHOR_TOP_RIGHT,
    PC_ANCHOR_LEFT,
    PC_ANCHOR_CENTER,
    PC_ANCHOR_RIGHT,
    PC_ANCHOR_BOTTOM_LEFT,
    PC_ANCHOR_BOTTOM,
    PC_ANCHOR_BOTTOM_RIGHT,
} pc_anchor;

/// A label if it has `text`, or else a rectangle of colour or of a texture. Start from pc_overlay_item_defaults().
typedef struct pc_overlay_item {
    uint32_t stamp;   ///< Set by pc_overlay_item_defaults(); leave it alone.
    pc_anchor anchor; ///< This point of the item lies on the same point of the target. Default: the top left.
    pc_vec2 offset;   ///< Then it moves by this many pixels, to the right and down. Default: 0, 0.
    /// In pixels. A side that is 0 takes its length from the text or the part of the texture. A label with more room
    /// than it needs is placed across by `align`, and in the middle from top to bottom. Default: 0 by 0.
    pc_vec2 size;
    pc_rgba color; ///< It multiplies the texture. Default: opaque white.

    float corner_radius;    ///< Of a rectangle, in pixels. Half of a square's side makes a disc. Default: 0.
    pc_texture texture;     ///< Any but the overlay's own target. Default: none.
    pc_vec2 uv_min, uv_max; ///< The part of the texture to show. Default: all of it.
    pc_filter filter;       ///< Default: linear.

    const char *text;    ///< UTF-8, as font.h describes. Default: NULL.
    pc_font font;        ///< Default: the built-in one.
    float text_size;     ///< Pixels to the em, 0 to 4096. Default: 16.
    pc_text_align align; ///< Default: left.
} pc_overlay_item;

/// Start from pc_overlay_defaults().
typedef struct pc_overlay_desc {
    uint32_t stamp;               ///< Set by pc_overlay_defaults(); leave it alone.
    pc_texture target;            ///< Default: none, which is refused.
    const pc_overlay_item *items; ///< Copied, and drawn in order. Default: none.
    uint32_t item_count;
    float scale; ///< Pixels of the target to one of the items', for dense displays: 1/64 to 64. Default: 1.
} pc_overlay_desc;

PC_API pc_overlay_item pc_overlay_item_defaults(void);
PC_API pc_overlay_desc pc_overlay_defaults(void);
/// Adds a pass that draws the items over what `target` holds, with their edges on whole pixels. Add it after a view:
/// exposure, bloom and tone mapping then leave it alone.
PC_API bool pc_frame_add_overlay(pc_engine *engine, const pc_overlay_desc *desc, pc_error *err);

#endif
