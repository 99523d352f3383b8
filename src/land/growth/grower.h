// Builds a plant from leaves and tubes, once for each level of detail.
//
// Leaves are geometry and not cut-outs, because the software rasteriser shades an opaque pixel once however many
// leaves cover it. A coarser level has fewer and larger leaves of about the same total area, so crowns do not thin.
#pragma once

#include "base/fields.h"
#include "base/random.h"
#include "base/vectors.h"

#include <petrichor/growth.h>

enum { PC_GROWTH_LEVELS = 4 };

// Species grow to a height of 1, and are scaled afterwards.
typedef struct pc_grower {
    const pc_growth_desc *desc;
    const pc_allocator *allocator;
    uint32_t level;
    float scarring; // The share of a stem's vertices that are dark.
    PC_ARRAY(pc_vec3) positions;
    PC_ARRAY(pc_vec3) normals;
    PC_ARRAY(pc_rgba) colors;
    PC_ARRAY(uint32_t) corners;
    pc_error *err;
    bool has_failed; // From then on, nothing is added.
} pc_grower;

// A point on a stem.
typedef struct pc_knot {
    pc_vec3 position;
    float radius;
    pc_rgb color;
} pc_knot;

// Each part of a plant has numbers of its own, so that it is in the same place at every level.
static inline pc_random pc_random_for_part(const pc_grower *g, uint32_t part) {
    return (pc_random){pc_hash((uint64_t)g->desc->seed << 32 | part)};
}
static inline pc_vec3 pc_compass(float angle) { return (pc_vec3){pc_cos(angle), 0, pc_sin(angle)}; }
static inline pc_vec3 pc_unit_or_up(pc_vec3 v) { return pc_vec3_normalize_or(v, (pc_vec3){0, 1, 0}); }
static inline pc_rgb pc_tinted(pc_rgb color, float by) { return (pc_rgb){color.r * by, color.g * by, color.b * by}; }

#define PC_GOLDEN_ANGLE 2.39996323f // Between one shoot and the next, as plants space them.

pc_vec3 pc_random_in_ball(pc_random *random);
// A flat fan of `count` points that faces up rather than down. The first has the colour `foot`.
void pc_grow_leaf(pc_grower *g, const pc_vec3 *points, uint32_t count, pc_rgb foot, pc_rgb color);
void pc_grow_stem(pc_grower *g, const pc_knot *knots, uint32_t count, uint32_t sides);

void pc_grow_conifer(pc_grower *g);
void pc_grow_aspen(pc_grower *g);
void pc_grow_flower(pc_grower *g);

extern const pc_field_table pc_growth_fields;
extern const pc_field_presets pc_growth_presets;
