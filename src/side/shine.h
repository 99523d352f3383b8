// A lamp as it shines at one moment, and the light that it sends to a point. shaders/side/lamps.glsl has the same
// rules.
#pragma once

#include "side/color.h"

#include <petrichor/side.h>

typedef struct pc_shine {
    pc_vec3 position;
    float range, radius;
    pc_rgb intensity; // Colour, intensity and flicker together. Night's glow is not in it.
    pc_vec2 axis;     // Of a cone, of length 1; 0, 0 for a point.
    float edge;       // The cosine of a cone's spread.
    bool casts_no_shadow;
    const struct pc_element_record *element; // NULL for the glow of a liquid.
} pc_shine;

static inline bool pc_shine_is_cone(const pc_shine *shine) { return shine->axis.x != 0 || shine->axis.y != 0; }

// Takes the cosine off a cone's axis, less that of its edge, to a ramp that reaches 1 most of the way in.
static inline float pc_cone_ramp(const pc_shine *shine) {
    const float softness = 0.7f, narrowest = 1e-6f;
    return 1 / pc_max((1 - shine->edge) * softness, narrowest);
}

// The share of its intensity that arrives at `offset` from it: the inverse square, kept finite inside the source and
// brought smoothly to nothing at its range and at a cone's edge.
static inline float pc_shine_share(const pc_shine *shine, pc_vec3 offset) {
    float squared = pc_vec3_dot(offset, offset), window = 1 - squared / (shine->range * shine->range);
    if (!(window > 0)) return 0;
    float softened = squared + shine->radius * shine->radius, share = window * window / softened;
    if (!pc_shine_is_cone(shine)) return share;
    float cosine = (offset.x * shine->axis.x + offset.y * shine->axis.y) / sqrtf(pc_max(squared, 1e-12f));
    float t = pc_clamp((cosine - shine->edge) * pc_cone_ramp(shine), 0, 1);
    return share * t * t * (3 - 2 * t);
}

static inline float pc_halo_radius(const pc_shine *shine) {
    const float source_radii = 18;
    return pc_min(source_radii * shine->radius, shine->range);
}

static inline pc_rgb pc_night_light(const pc_night *night) {
    return (pc_rgb){pc_mix(1, night->ambient.r, night->darkness), pc_mix(1, night->ambient.g, night->darkness),
                    pc_mix(1, night->ambient.b, night->darkness)};
}

static inline void pc_add_light(pc_rgb *sum, pc_rgb light, float share) {
    *sum = (pc_rgb){sum->r + light.r * share, sum->g + light.g * share, sum->b + light.b * share};
}

// What a drop at `offset` from a lamp scatters of its light along `to_eye`, which has length 1. (side/light.c)
float pc_scattered_share(pc_vec3 offset, pc_vec3 to_eye);
// From a point towards the eye, at length 1. (side/light.c)
pc_vec3 pc_side_to_eye(const pc_ground *ground, float camera_x, pc_vec3 point);
