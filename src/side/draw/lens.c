#include "side/draw/lens.h"

#include <petrichor/side_view.h>

pc_lens pc_lens_of_camera(const pc_side_desc *scene, uint32_t width, uint32_t height) {
    return (pc_lens){.scene = scene,
                     .top_left = pc_side_camera_point(&scene->camera, (pc_vec2){0, 0}, width, height),
                     .pixels_per_metre = (float)height / scene->camera.height,
                     .size = {(float)width, (float)height}};
}

pc_vec2 pc_side_camera_point(const pc_side_camera *camera, pc_vec2 pixel, uint32_t width, uint32_t height) {
    pc_vec2 from_middle = {pixel.x - (float)width / 2, (float)height / 2 - pixel.y};
    return pc_vec2_add(camera->center, pc_vec2_scale(from_middle, camera->height / (float)height));
}

pc_rect pc_lens_rect(const pc_lens *lens, pc_box box) {
    int32_t left = (int32_t)pc_clamp(box.min.x, 0, lens->size.x), top = (int32_t)pc_clamp(box.min.y, 0, lens->size.y);
    int32_t right = (int32_t)ceilf(pc_clamp(box.max.x, (float)left, lens->size.x));
    int32_t bottom = (int32_t)ceilf(pc_clamp(box.max.y, (float)top, lens->size.y));
    return (pc_rect){left, top, right - left, bottom - top};
}

float pc_lens_scale_at_row(const pc_lens *lens, float line, float row) {
    return 1 + (line - lens->top_left.y + row / lens->pixels_per_metre) / lens->scene->ground.eye_height;
}

pc_stand pc_stand_at(const pc_lens *lens, float depth, float base) {
    const pc_ground *ground = &lens->scene->ground;
    pc_stand stand = {lens, depth, pc_ground_scale(ground, depth), pc_ground_row(ground, depth), .base = base};
    if (base == PC_AUTO) stand.base = lens->line / stand.scale;
    return stand;
}

pc_stand pc_stand_of(const pc_lens *lens, const pc_posed_element *element) {
    if (element->pinned) {
        // What follows the camera is as if at infinity, and so is mirrored about the horizon.
        const pc_ground *ground = &lens->scene->ground;
        float horizon = lens->line + (ground->present ? ground->eye_height : 0);
        return (pc_stand){lens, element->depth, .scale = 1, .base = horizon, .pinned = true};
    }
    pc_stand stand = pc_stand_at(lens, element->depth, element->base);
    stand.flat = element->flat;
    return stand;
}

static pc_seen_point see_on_ground(const pc_stand *stand, pc_vec2 point) {
    const pc_side_desc *scene = stand->lens->scene;
    const pc_ground *ground = &scene->ground;
    float depth = stand->depth - point.y / ground->extent, distance = pc_ground_distance(ground, depth);
    pc_vec2 pixel =
        pc_lens_pixel(stand->lens, pc_ground_project(ground, scene->camera.center.x, (pc_vec2){point.x, 0}, depth));
    return (pc_seen_point){
        pixel, distance, {point.x - scene->camera.center.x, 0, ground->extent + ground->nearest - distance}, 0};
}

pc_seen_point pc_stand_see(const pc_stand *stand, pc_vec2 point) {
    if (stand->flat) return see_on_ground(stand, point);
    const pc_lens *lens = stand->lens;
    const pc_side_desc *scene = lens->scene;
    if (stand->pinned) point = pc_vec2_add(scene->camera.center, pc_vec2_scale(point, scene->camera.height));
    pc_seen_point seen = {.w = 1,
                          .place = {point.x - scene->camera.center.x, point.y, stand->depth * scene->ground.extent}};
    if (lens->mirrors) {
        seen.fade = pc_fade_in_stops(&scene->mirror, point.y - stand->base);
        point.y = stand->base - (point.y - stand->base) * scene->mirror.squash;
    }
    seen.pixel = pc_lens_pixel(
        lens, (pc_vec2){scene->camera.center.x + seen.place.x * stand->scale, stand->row + point.y * stand->scale});
    return seen;
}

pc_vec2 pc_stand_point_at(const pc_stand *stand, pc_vec2 pixel) {
    const pc_lens *lens = stand->lens;
    const pc_side_desc *scene = lens->scene;
    pc_vec2 center = scene->camera.center;
    pc_vec2 shown =
        pc_vec2_add(lens->top_left, pc_vec2_scale((pc_vec2){pixel.x, -pixel.y}, 1 / lens->pixels_per_metre));
    if (stand->flat) {
        float depth = pc_ground_depth_at(&scene->ground, shown.y);
        return (pc_vec2){pc_ground_unproject(&scene->ground, center.x, shown, depth).x,
                         (stand->depth - depth) * scene->ground.extent};
    }
    pc_vec2 point = {center.x + (shown.x - center.x) / stand->scale, (shown.y - stand->row) / stand->scale};
    if (lens->mirrors) point.y = stand->base - (point.y - stand->base) / scene->mirror.squash;
    return stand->pinned ? pc_vec2_scale(pc_vec2_subtract(point, center), 1 / scene->camera.height) : point;
}
