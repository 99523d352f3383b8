// Plants made of a few triangles, and pictures of them that can be measured.
#pragma once

#include "support/stage.h"

#include "image/pixel.h"

enum { SIDE = 128 };

typedef struct picture {
    pc_rgba8 at[SIDE][SIDE];
} picture;

// The pixels of one colour.
typedef struct blot {
    int count;
    float x, y; // Of their middle, in pixels from the top left.
} blot;

typedef enum channel { RED, GREEN, BLUE } channel;

pc_part lathe_part(const pc_vec2 *profile, uint32_t count, pc_material_desc material);
// 14 m tall and 0.5 m thick.
pc_part trunk_part(pc_material_desc material);
pc_part lump_part(pc_vec3 center, float radius, pc_material_desc material);
// Double-sided.
pc_material_desc leafy(pc_material_desc material);
pc_material_desc matte(float r, float g, float b);

// One plant at the origin, at its own size and in its own colours.
pc_plants_desc lone_plant(const pc_part *parts, uint32_t count);
pc_node sow(pc_plants_desc desc);
pc_plant plant_at_origin(pc_node plants);
void blow(float wind, float gusts, float heading);

// Shows `span` metres about `target` through a parallel lens, or with 0 looks through a lens of 40 degrees.
void look_from(pc_vec3 position, pc_vec3 target, float span);
// With one sample for each pixel. It lasts until the next.
const picture *take_picture(void);
// Those in which the channel is the strongest, in rows from `top` up to `bottom`.
blot find_blot(const picture *from, channel strongest, int top, int bottom);
