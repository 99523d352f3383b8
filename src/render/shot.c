#include "render/shot.h"

#include "frame/post.h"

// Both come from the inverse of the projection, so that a user's own matrix needs no case of its own.
static void set_eye_and_rays(pc_view_block *view) {
    pc_mat4 from_clip;
    pc_mat4_invert(&view->to_clip, &from_clip);
    // The centre of projection is the point with x, y and w all 0 in clip space.
    pc_vec4 eye = pc_mat4_apply(&from_clip, (pc_vec4){0, 0, -1, 0});
    float scale = 1 / sqrtf(pc_vec3_dot(pc_vec3_of_vec4(eye), pc_vec3_of_vec4(eye)) + eye.w * eye.w);
    view->eye = eye = (pc_vec4){eye.x * scale, eye.y * scale, eye.z * scale, eye.w * scale};
    // The way from there to a point of the near plane is linear in that point's x and y.
    const pc_vec4 near_plane[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 1}};
    for (int i = 0; i < 3; i++) {
        pc_vec4 point = pc_mat4_apply(&from_clip, near_plane[i]);
        pc_vec3 ray = pc_vec3_subtract(pc_vec3_scale(pc_vec3_of_vec4(point), eye.w),
                                       pc_vec3_scale(pc_vec3_of_vec4(eye), point.w));
        view->rays[i] = pc_vec4_of_vec3(ray, 0);
    }
}

bool pc_shot_prepare(pc_shot *shot, pc_error *err) {
    const double time_period = 3600; // As in shaders/view.glsl.
    pc_engine *engine = shot->engine;
    pc_graph *graph = pc_shot_graph(shot);
    // A probe has seen what hides the environment, so those shadows would count twice.
    if (shot->view.occlusion.environment_shadows == PC_ENVIRONMENT_SHADOWS_AUTO && pc_shot_has_probes(shot))
        shot->view.occlusion.environment_shadows = PC_ENVIRONMENT_SHADOWS_NEVER;
    shot->block = (pc_view_block){.exposure = pc_exp2(shot->view.exposure),
                                  .mip_bias = shot->mip_bias,
                                  .sample_area = pc_exp2(2 * shot->mip_bias),
                                  .tonemap = (int32_t)shot->view.tonemap,
                                  .forward = pc_vec3_scale(shot->eye.back, -1),
                                  .origin = shot->eye.position,
                                  .time = (float)fmod(shot->view.time, time_period),
                                  .pixel = {1 / (float)shot->width, 1 / (float)shot->height}};
    pc_shot_set_weather(shot);
    const pc_target_shape frame = {shot->width, shot->height, pc_post_frame_format(engine)};
    const pc_target_shape depth = {shot->width, shot->height, PC_FORMAT_DEPTH};
    return pc_choose_environment(shot, err) && pc_gather_lights(shot, err)
           && pc_draw_list_build(shot, &shot->eye, NULL, &shot->draws, err)
           && pc_graph_add_target(graph, "frame", frame, &shot->frame, err)
           && pc_graph_add_target(graph, "depth", depth, &shot->depth, err);
}

// From the whole picture's clip space to the tile's.
static pc_mat4 crop_matrix(const pc_shot *shot) {
    const pc_vec2 whole = shot->crop.whole, corner = shot->crop.corner;
    float width = (float)shot->width, height = (float)shot->height;
    return (pc_mat4){{[0] = whole.x / width,
                      [5] = whole.y / height,
                      [10] = 1,
                      [12] = (whole.x - 2 * corner.x) / width - 1,
                      [13] = (whole.y - 2 * corner.y) / height - 1,
                      [15] = 1}};
}

// Makes `plane` the near plane, after Lengyel's oblique projection. Depth is scaled so that the far plane, which tilts
// with it, still lies beyond the corners of the old one.
static void clip_at(pc_mat4 *to_clip, pc_vec4 plane) {
    const float slack = 1.1f, least_height = 1e-6f;
    pc_mat4 from_clip;
    pc_mat4_invert(to_clip, &from_clip);
    float highest = least_height;
    for (int i = 0; i < 8; i++) {
        const pc_vec3 corner = pc_bounds_corner((pc_bounds){{-1, -1, -1}, {1, 1, 1}}, i);
        const pc_vec4 point = pc_mat4_apply(&from_clip, pc_vec4_of_vec3(corner, 1));
        highest = pc_max(pc_vec3_dot(pc_vec3_of_vec4(plane), pc_vec3_of_vec4(point)) + plane.w * point.w, highest);
    }
    const float terms[4] = {plane.x, plane.y, plane.z, plane.w}, scale = 2 / (slack * highest);
    for (size_t column = 0; column < 4; column++)
        to_clip->m[4 * column + 2] = scale * terms[column] - to_clip->m[4 * column + 3];
}

void pc_shot_aim(pc_shot *shot, pc_vec2 jitter) {
    const pc_vec2 size = pc_shot_whole_size(shot);
    shot->eye.shift = (pc_vec2){2 * jitter.x / size.x, 2 * jitter.y / size.y};
    shot->block.to_clip = pc_eye_to_clip(&shot->eye, shot->draws.depth);
    if (shot->crop.whole.x > 0) {
        const pc_mat4 crop = crop_matrix(shot);
        shot->block.to_clip = pc_mat4_multiply(&crop, &shot->block.to_clip);
    }
    set_eye_and_rays(&shot->block);
    if (shot->eye.glass.enabled) clip_at(&shot->block.to_clip, shot->eye.glass.plane);
}

bool pc_shot_add_passes(pc_shot *shot, pc_vec2 jitter, pc_error *err) {
    pc_shot_aim(shot, jitter);
    return pc_shadow_passes_add(shot, err) && pc_lighting_plan(shot, err) && pc_screen_passes_add(shot, err)
           && pc_scene_passes_add(shot, err) && pc_halo_passes_add(shot, err) && pc_streak_pass_add(shot, err);
}

void pc_shot_depth_terms(const pc_shot *shot, pc_vec4 *over, pc_vec4 *under) {
    pc_mat4 from_clip;
    pc_mat4_invert(&shot->block.to_clip, &from_clip);
    const float *m = from_clip.m;
    const pc_vec3 ahead = shot->block.forward;
    *over =
        (pc_vec4){pc_vec3_dot(ahead, pc_mat4_column(&from_clip, 0)), pc_vec3_dot(ahead, pc_mat4_column(&from_clip, 1)),
                  pc_vec3_dot(ahead, pc_mat4_column(&from_clip, 2)), pc_vec3_dot(ahead, pc_mat4_column(&from_clip, 3))};
    *under = (pc_vec4){m[3], m[7], m[11], m[15]};
}
