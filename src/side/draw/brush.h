// What every vertex of one element shares.
#pragma once

#include "side/draw/picture.h"

typedef struct pc_brush {
    const pc_posed_element *element;
    pc_affine transform; // The element's, for use after the element has gone.
    pc_stand stand;
    float z;
    pc_card_style style;
    pc_affine to_uv, to_gradient; // From the element's own space.
    pc_vec2 half_texel;
    pc_look look;        // As it is drawn with blending.
    pc_look opaque_look; // For where it covers fully; the same unless it hides what is behind.
} pc_brush;

// For the lens of the painter's canvas. `texture` is the element's own, or a text's atlas.
bool pc_brush_for(const pc_picture *picture, const pc_posed_element *element, pc_texture texture, float z,
                  pc_brush *out, pc_error *err);
// Stretches its textures and gradient over other bounds than the outline's.
void pc_brush_fit(pc_brush *brush, pc_vec2 min, pc_vec2 max);
