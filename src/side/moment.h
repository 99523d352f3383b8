// A side-view scene at one moment: all that drawing needs, and nothing that it could change.
#pragma once

#include "base/arena.h"
#include "base/maths2d.h"
#include "side/shine.h"

#include <petrichor/element.h>

// An element's form in its own space. Sprites and tile maps have their rectangle; groups and text have no points.
typedef struct pc_outline {
    const pc_vec2 *points;     // Counter-clockwise, with no two neighbours equal.
    const uint32_t *triangles; // `count` - 2 of them, three indices each.
    uint32_t count;
    pc_vec2 min, max;
} pc_outline;

static inline pc_box pc_outline_box(const pc_outline *outline) { return (pc_box){outline->min, outline->max}; }

// A visible element, with all that it inherits worked out.
typedef struct pc_posed_element {
    const pc_element_desc *desc;
    pc_outline outline;
    // To x and y at its depth. If it is flat, y is metres behind its depth. If it is pinned, both are the picture's
    // heights from its middle. A puddle's shrinking is in it.
    pc_affine transform;
    float depth;
    bool flat, pinned, reflectable; // Water is flat wherever there is a ground. Nothing is flat without one.
    pc_seen seen;
    float base; // The height about which it is mirrored.
    pc_rgba mirror_tint;
    float wetness, darkening, film;     // As in pc_element_state.
    float flicker;                      // What its emission is multiplied by.
    uint32_t frame;                     // A sprite's cell.
    const struct pc_posed_basin *basin; // NULL unless it is one.
    int32_t shine;                      // Its lamp among the moment's, or -1.
} pc_posed_element;

// A drop or a droplet.
typedef struct pc_posed_drop {
    pc_drop drop;
    float opacity; // 1, but for a droplet near its end.
} pc_posed_drop;

typedef struct pc_posed_ring {
    pc_vec3 center; // y is 0 on the ground. With no ground, it is the point of the picture and z is 0.
    float radius;   // Now.
    float age;      // From 0 to 1 over its life.
    float bend;     // 1 for a large raindrop's new ring in a full puddle; less with depth, age, size and drying.
} pc_posed_ring;

typedef struct pc_side_moment {
    pc_side_desc desc; // With the camera interpolated.
    double seconds;
    const pc_posed_element *elements; // Each before its children, in the order in which they cover each other.
    const pc_shine *shines;
    const pc_posed_drop *drops;
    const pc_posed_ring *rings;
    const pc_posed_ring *basin_rings; // Their centres are where the drops met the surface.
    const struct pc_posed_particle *particles;
    const struct pc_posed_shadows *shadows; // NULL where nothing casts one.
    uint32_t element_count, shine_count, drop_count, ring_count, basin_ring_count, particle_count;
} pc_side_moment;

// The moment `blend` of the way from the step before to the latest. Changes since the latest step show at once. Its
// arrays are in `arena`, and what they point to lasts until the scene is next changed. (side/capture.c)
bool pc_side_capture(pc_engine *engine, pc_side side, float blend, pc_arena *arena, pc_side_moment *out, pc_error *err);
