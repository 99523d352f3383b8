// A view's defaults, and what its descriptor may hold.
#include "render/settings.h"

#include "frame/post.h"
#include "frame/tiles.h"
#include "scene/camera.h"
#include "scene/material.h"

#include <float.h>

enum { MAX_SAMPLES = 256, MAX_STOPS = 64 };

#define PC_FIELD_OWNER pc_xray
static const pc_field xray_rows[] = {
    PC_ROW(layers, WHOLE, 0, UINT32_MAX, "", "It marks the nodes whose `layer_bits` share a bit with this."),
    PC_ROW(color, RGBA, 0, PC_HALF_MAX, "", "Of their hidden parts."),
};
const pc_field_table pc_xray_fields = PC_TABLE("xray", xray_rows);

pc_view_desc pc_view_defaults(void) {
    pc_view_desc view = {
        .stamp = PC_STAMP,
        .width = 1280,
        .height = 720,
        .viewpoint = PC_VIEWPOINT_FRAME,
        .position = {2, 1.2f, 4},
        .up = {0, 1, 0},
        .margin = 0.1f,
        .camera = pc_camera_defaults(),
        .environment_intensity = 1,
        .background = PC_BACKGROUND_BACKDROP,
        .background_color = pc_rgb_from_hex(0x59616d),
        .tonemap = PC_TONEMAP_NEUTRAL,
        .samples = 6,
        .antialias = true,
        .bloom = 0.02f,
        .detail_pixels = 1,
        .tile_size = PC_USUAL_TILE,
        .probes = true,
        .rain = true,
        .shutter = 0.03f,
        .rain_haze = 1,
        .post = pc_post_defaults(),
        .xray.color = {1, 0.35f, 0.05f, 0.7f},
        .inset.max = {1, 1},
    };
    pc_lighting_defaults(&view);
    pc_shadow_defaults(&view);
    pc_screen_defaults(&view);
    return view;
}

static bool check_viewpoint(const pc_view_desc *view, pc_error *err) {
    if (!pc_check_range(view->viewpoint, 0, PC_VIEWPOINT_NODE, "view viewpoint", err)
        || !pc_check_range(view->margin, 0, 0.9f, "view margin", err) || !pc_check_camera(&view->camera, err))
        return false;
    if (view->viewpoint == PC_VIEWPOINT_NODE) return true;
    pc_vec3 direction = pc_vec3_subtract(view->target, view->position);
    if (!pc_vec3_is_finite(direction) || !pc_vec3_is_finite(view->up))
        return pc_fail(err, PC_ERROR_ARGUMENT, "view position, target or up is not finite");
    if (direction.x == 0 && direction.y == 0 && direction.z == 0)
        return pc_fail(err, PC_ERROR_ARGUMENT, "view position and target are the same point");
    return true;
}

bool pc_check_view(const pc_view_desc *view, pc_error *err) {
    return pc_check_stamp(view->stamp, "view", err) && check_viewpoint(view, err)
           && pc_check_range(view->environment_intensity, 0, FLT_MAX, "view environment_intensity", err)
           && pc_check_range(view->environment_rotation, -FLT_MAX, FLT_MAX, "view environment_rotation", err)
           && pc_check_range(view->background, 0, PC_BACKGROUND_TRANSPARENT, "view background", err)
           && pc_check_rgb(view->background_color, 1, "view background_color", err)
           && pc_check_range(view->exposure, -MAX_STOPS, MAX_STOPS, "view exposure", err)
           && pc_check_range(view->tonemap, 0, PC_TONEMAP_NONE, "view tonemap", err)
           && pc_check_range(view->bloom, 0, 1, "view bloom", err)
           && pc_check_range(view->samples, 1, MAX_SAMPLES, "view samples", err)
           && pc_check_range(view->time, -DBL_MAX, DBL_MAX, "view time", err)
           && pc_check_range(view->detail_pixels, 0, PC_FAR, "view detail_pixels", err)
           && pc_check_range(view->tile_size, PC_SMALLEST_TILE, PC_MAX_BITMAP_SIDE, "view tile_size", err)
           && pc_check_range(view->anisotropy, 1, 16, "view anisotropy", err)
           && pc_check_range(view->shutter, 0, 1, "view shutter", err)
           && pc_check_range(view->rain_haze, 0, 100, "view rain_haze", err)
           && pc_check_range(view->haze, 0, 1, "view haze", err)
           && pc_fields_check(&pc_ambient_fields, &view->ambient, "view ambient", err)
           && pc_fields_check(&pc_sky_fields, &view->sky, "view sky", err)
           && pc_fields_check(&pc_fog_fields, &view->fog, "view fog", err)
           && pc_fields_check(&pc_shadow_fields, &view->shadows, "view shadows", err)
           && pc_fields_check(&pc_occlusion_fields, &view->occlusion, "view occlusion", err)
           && pc_fields_check(&pc_screen_reflection_fields, &view->reflections, "view reflections", err)
           && pc_fields_check(&pc_xray_fields, &view->xray, "view xray", err) && pc_post_check(&view->post, err);
}

bool pc_check_still_size(const pc_view_desc *view, pc_error *err) {
    return (view->width && view->height && pc_max_u32(view->width, view->height) <= PC_MAX_BITMAP_SIDE)
           || pc_fail(err, PC_ERROR_ARGUMENT, "view is %ux%u; each side must be from 1 to %d", view->width,
                      view->height, PC_MAX_BITMAP_SIDE);
}
