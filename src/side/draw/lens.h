// From places in a side view to the pixels of one target: the frame, a map of its water, or a mirror.
#pragma once

#include "device/device.h"
#include "side/moment.h"
#include "weather/decay.h"

typedef struct pc_lens {
    const pc_side_desc *scene;
    pc_vec2 top_left; // In the picture plane.
    float pixels_per_metre;
    pc_vec2 size;
    bool mirrors;
    float line; // The picture's y about which the street line's things are mirrored.
} pc_lens;

// Something at one depth, as a lens sees it.
typedef struct pc_stand {
    const pc_lens *lens;
    float depth, scale, row;
    float base; // The height about which it is mirrored.
    bool flat, pinned;
} pc_stand;

typedef struct pc_seen_point {
    pc_vec2 pixel;
    float w;       // In proportion to its distance, within one element.
    pc_vec3 place; // With x measured from the camera.
    float fade;    // In stops; 0 or less.
} pc_seen_point;

pc_lens pc_lens_of_camera(const pc_side_desc *scene, uint32_t width, uint32_t height);
static inline pc_box pc_lens_box(const pc_lens *lens) { return (pc_box){{0, 0}, lens->size}; }
// The whole pixels of the target that a box touches.
pc_rect pc_lens_rect(const pc_lens *lens, pc_box box);

static inline pc_vec2 pc_lens_pixel(const pc_lens *lens, pc_vec2 point) {
    return pc_vec2_scale((pc_vec2){point.x - lens->top_left.x, lens->top_left.y - point.y}, lens->pixels_per_metre);
}
static inline pc_vec2 pc_lens_clip(const pc_lens *lens, pc_vec2 pixel) {
    return (pc_vec2){2 * pixel.x / lens->size.x - 1, 2 * pixel.y / lens->size.y - 1};
}

// The ground's scale at a row of the lens, for a street line at `line`. It is also the tangent of the angle of view
// there, over that at the street line.
float pc_lens_scale_at_row(const pc_lens *lens, float line, float row);

static inline float pc_fade_in_stops(const pc_mirror *mirror, float height) {
    return -height * mirror->fade * PC_LOG2_E;
}

// `base` may be PC_AUTO.
pc_stand pc_stand_at(const pc_lens *lens, float depth, float base);
pc_stand pc_stand_of(const pc_lens *lens, const pc_posed_element *element);
// `point` is what an element's transform gives.
pc_seen_point pc_stand_see(const pc_stand *stand, pc_vec2 point);
// The inverse. It is not finite for a pixel above the horizon of something flat.
pc_vec2 pc_stand_point_at(const pc_stand *stand, pc_vec2 pixel);
