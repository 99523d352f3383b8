// The light on a point that belongs to no surface, such as a drop or a particle, with shadows. It is worked out here
// and not in a shader, so that one draw serves any number of lamps.
#pragma once

#include "side/draw/picture.h"

enum { PC_LAMP_COLUMNS = 32 };

// The lamps that reach into each slice of the street, so that a point tries few. It lasts for the frame.
typedef struct pc_loose_light {
    const pc_picture *picture;
    float left, per_metre;
    uint32_t starts[PC_LAMP_COLUMNS + 1];
    uint32_t *lamps;
    pc_posed_element *basins; // Those that are drawn.
    uint32_t basin_count;
} pc_loose_light;

bool pc_loose_light_prepare(pc_picture *picture, pc_loose_light *out, pc_error *err);

// The liquid that covers a point, or NULL. `*under` is how far the point is below its surface.
const pc_liquid *pc_liquid_over(const pc_loose_light *light, pc_vec3 point, float *under);

// As pc_side_light_at() and pc_side_scatter_at(), or white in a view without lighting. Any thread may ask. `point` has
// its z in metres.
pc_rgb pc_loose_light_plain(const pc_loose_light *light, pc_vec3 point);
pc_rgb pc_loose_light_scattered(const pc_loose_light *light, pc_vec3 point);
