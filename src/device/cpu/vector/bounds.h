// The pixels that a triangle may cover.
#pragma once

#include "device/cpu/pass.h"
#include "device/cpu/vector/simd.h"

// Both ends count. It is empty if a last is below its first.
typedef struct pc_pixel_box {
    int32_t first_x, first_y, last_x, last_y;
} pc_pixel_box;

PC_INLINE pc_pixel_box pc_box_of_rect(pc_rect r) {
    return (pc_pixel_box){r.x, r.y, r.x + r.width - 1, r.y + r.height - 1};
}
PC_INLINE bool pc_box_is_empty(pc_pixel_box box) {
    return ((box.last_x - box.first_x) | (box.last_y - box.first_y)) < 0;
}

PC_INLINE pc_pixel_box pc_box_overlap(pc_pixel_box a, pc_pixel_box b) {
    return (pc_pixel_box){pc_max_i32(a.first_x, b.first_x), pc_max_i32(a.first_y, b.first_y),
                          pc_min_i32(a.last_x, b.last_x), pc_min_i32(a.last_y, b.last_y)};
}

PC_INLINE int32_t pc_first_centre(int32_t a, int32_t b, int32_t c) {
    return (pc_min_i32(pc_min_i32(a, b), c) + PC_SUBPIXELS / 2 - 1) >> PC_SUBPIXEL_BITS;
}

PC_INLINE int32_t pc_last_centre(int32_t a, int32_t b, int32_t c) {
    return (pc_max_i32(pc_max_i32(a, b), c) - PC_SUBPIXELS / 2) >> PC_SUBPIXEL_BITS;
}

// The pixels whose centres lie within the triangle's bounds.
PC_INLINE pc_pixel_box pc_box_of_triangle(const pc_screen_vertex *a, const pc_screen_vertex *b,
                                          const pc_screen_vertex *c) {
    return (pc_pixel_box){pc_first_centre(a->x, b->x, c->x), pc_first_centre(a->y, b->y, c->y),
                          pc_last_centre(a->x, b->x, c->x), pc_last_centre(a->y, b->y, c->y)};
}

// Twice the area in subpixels, positive where the corners wind counter-clockwise with y up.
PC_INLINE int64_t pc_signed_area(const pc_screen_vertex *a, const pc_screen_vertex *b, const pc_screen_vertex *c) {
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(c->x - a->x) * (b->y - a->y);
}
