// An element's outline as triangles with a soft edge. That edge is the side view's anti-aliasing: it costs only the
// pixels that it touches, where a pass over the frame would cost them all and blur rain, text and pixel art.
#pragma once

#include "side/draw/brush.h"

// The edge is one pixel wide.
bool pc_draw_shape(pc_canvas *canvas, const pc_brush *brush, pc_error *err);
// The edge takes the share `rim` of the shape's radius.
bool pc_draw_rimmed_shape(pc_canvas *canvas, const pc_brush *brush, float rim, pc_error *err);
// Those two leave their vertices blank. This fills them all in, on the workers, as the canvas is finished.
void pc_place_shapes(pc_canvas *canvas);

// A rectangle of the element's space with a hard edge, as part of a piece that the caller ends. `uvs` holds those of
// its top left and its bottom right corner. One that is out of sight is left out.
bool pc_draw_cell(pc_canvas *canvas, const pc_brush *brush, pc_vec2 min, pc_vec2 max, pc_vec4 uvs, pc_extent *extent,
                  pc_error *err);
