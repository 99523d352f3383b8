// Makes the visibility buffer, from a search for horizons and from the environment's shadows.
#include "render/screen/screen.h"

#include "screen_denoise_shader.h"

static pc_horizons_block horizons_of(const pc_shot *shot) {
    const float share_of_scene = 0.1f, share_of_picture = 0.15f;
    const pc_occlusion *settings = &shot->view.occlusion;
    pc_bounds bounds = pc_bvh_bounds(&shot->scene->bvh);
    float radius = settings->radius;
    if (radius == 0) radius = share_of_scene * pc_bounds_diagonal(bounds);
    int32_t slices = shot->is_still ? 4 : 2;
    return (pc_horizons_block){
        .slice_turn = {pc_cos(PC_PI / (float)slices), pc_sin(PC_PI / (float)slices)},
        .radius = radius,
        .most_reach = share_of_picture * shot->screen->grid.size.y,
        .strength = settings->strength,
        .slices = slices,
        .steps = shot->is_still ? 6 : 3,
    };
}

// The first pass undoes the search's pattern. A second, where there are texels to spare, smooths what is left.
static bool add_denoising(const pc_shot *shot, pc_resource raw, pc_error *err) {
    const uint32_t most_rows_for_one = 256;
    pc_shot_screen *screen = shot->screen;
    pc_screen_step step = {"denoise", &pc_screen_denoise_shader, .sources = {raw}, .outputs = {screen->occlusion}};
    if (!pc_screen_step_add(shot, step, err)) return false;
    if (screen->height <= most_rows_for_one) return true;
    step.features = pc_feature(PC_SCREEN_DENOISE_CONSTANT_IS_WIDE, true);
    step.sources[0] = screen->occlusion;
    step.outputs[0] = screen->occlusion = raw;
    return pc_screen_step_add(shot, step, err);
}

bool pc_occlusion_passes_add(const pc_shot *shot, pc_error *err) {
    pc_shot_screen *screen = shot->screen;
    pc_beam_sums sums;
    pc_resource raw = 0;
    if (!pc_environment_shadows_add(shot, &sums, err) || !pc_screen_target(shot, "raw occlusion", &raw, err)
        || !pc_screen_target(shot, "occlusion", &screen->occlusion, err))
        return false;
    const pc_horizons_block block = horizons_of(shot);
    screen->has_beams = sums.whole;
    screen->lookup = pc_screen_lookup(shot, shot->eye.shift);
    const pc_screen_step search = {"occlusion",
                                   &pc_screen_horizons_shader,
                                   pc_feature(PC_SCREEN_HORIZONS_CONSTANT_HAS_BEAMS, sums.whole),
                                   .sources = {sums.lit, sums.whole},
                                   .outputs = {raw},
                                   .block = &block,
                                   .block_size = sizeof block};
    return pc_screen_step_add(shot, search, err) && add_denoising(shot, raw, err);
}
