// A picture with enough rows that the screen-space passes of a live frame work at half its size. Its sides are odd.
#pragma once

#include "support/stage.h"

#include "base/maths.h"

#include <string.h>

enum { LARGE = 255 };

// It lasts until the next but one.
static inline const pc_rgba *draw_large(void) {
    static pc_rgba pictures[2][LARGE * LARGE];
    static size_t count;
    pc_rgba *picture = pictures[count++ % 2];
    pc_texture target;
    assert_ok(pc_texture_create_target(stage.engine, LARGE, LARGE, PC_PIXEL_FLOAT, &target, &err));
    assert_ok(pc_scene_draw(stage.engine, stage.scene, &stage.view, target, &err));
    assert_ok(pc_texture_read(stage.engine, target, picture, sizeof pictures[0], &err));
    pc_texture_destroy(stage.engine, target);
    return picture;
}

// The pixel that shows a point, from the geometry of a camera that has +Y up.
static inline size_t pixel_of(pc_vec3 point) {
    const pc_view_desc *view = &stage.view;
    pc_vec3 forward = pc_vec3_normalize_or(pc_vec3_subtract(view->target, view->position), view->up);
    pc_vec3 right = pc_vec3_normalize_or(pc_vec3_cross(forward, view->up), view->up);
    pc_vec3 offset = pc_vec3_subtract(point, view->position);
    float height = view->camera.height;
    if (view->camera.projection == PC_PROJECTION_PERSPECTIVE)
        height = 2 * tanf(view->camera.vertical_fov / 2) * pc_vec3_dot(offset, forward);
    float x = 0.5f + pc_vec3_dot(offset, right) / height;
    float y = 0.5f - pc_vec3_dot(offset, pc_vec3_cross(right, forward)) / height;
    require(x >= 0 && x < 1 && y >= 0 && y < 1);
    return (size_t)(y * LARGE) * LARGE + (size_t)(x * LARGE);
}

// Of the green light below a lamp.
typedef struct blob {
    double total, x, y, width, height;
} blob;

static inline blob blob_below(const pc_rgba *picture, pc_vec3 lamp) {
    blob b = {0};
    for (size_t y = pixel_of(lamp) / LARGE + 16; y < LARGE; y++)
        for (size_t x = 0; x < LARGE; x++) {
            double light = picture[y * LARGE + x].g, u = (double)x, v = (double)y;
            b = (blob){b.total + light, b.x + light * u, b.y + light * v, b.width + light * u * u,
                       b.height + light * v * v};
        }
    require(b.total > 0);
    b.x /= b.total;
    b.y /= b.total;
    return (blob){b.total, b.x, b.y, sqrt(b.width / b.total - b.x * b.x), sqrt(b.height / b.total - b.y * b.y)};
}

static inline pc_node add_box(pc_vec3 middle, pc_vec3 size, pc_material_desc material) {
    pc_node node = add_shape(pc_shape_box(1, 1, 1), material);
    place(node, middle, size);
    return node;
}

static inline void look(pc_projection projection, pc_vec3 position, pc_vec3 target) {
    stage.view.camera.projection = projection;
    stage.view.camera.height = 4;
    stage.view.position = position;
    stage.view.target = target;
}

static const pc_projection projections[] = {PC_PROJECTION_PERSPECTIVE, PC_PROJECTION_ORTHOGRAPHIC};
