// Reflections of what the picture shows. Rays are traced before the lit draws, which then leave out the surroundings
// that the hits hide; afterwards the hits' own light is added. Both go through the same blur, so no light counts twice.
#include "render/screen/screen.h"

#include "screen_enlarge_shader.h"
#include "screen_gather_shader.h"
#include "screen_hide_shader.h"
#include "screen_reflect_shader.h"
#include "screen_spread_shader.h"
#include "screen_streaks_shader.h"
#include "screen_trace_shader.h"
#include "screen_weigh_shader.h"

static pc_mirror_block mirror_of(const pc_shot *shot) {
    const float share_of_picture = 0.04f;
    const pc_screen_reflections *settings = &shot->view.reflections;
    return (pc_mirror_block){
        .max_roughness = settings->max_roughness,
        .thickness = settings->thickness,
        .thickness_in_texels = settings->thickness > 0 ? 0 : share_of_picture * shot->screen->grid.size.y,
        .phase = ((float)shot->sample + 0.5f) / (float)shot->sample_count,
        .steps = (int32_t)settings->steps * (shot->is_still ? 2 : 1),
    };
}

static bool add_step(const pc_shot *shot, const pc_mirror_block *block, pc_screen_step step, pc_error *err) {
    step.name = "reflections";
    step.is_below_horizon = step.shader != &pc_screen_hide_shader;
    step.block = block;
    step.block_size = sizeof *block;
    return pc_screen_step_add(shot, step, err);
}

// The result is in the second of the screen's `blurs`, which may be the source too. A rough blur takes only
// the two widest steps.
static bool add_blur(const pc_shot *shot, pc_resource source, bool is_rough, pc_error *err) {
    // The widest steps have the profile of GGX's slopes, (1 + x^2)^-1.5 out to 2. The others fill in between its taps.
    static const struct {
        float along, across;
        pc_vec4 weights;
    } steps[] = {
        {1.0f / 3, 0, {1, 0.58f, 0.22f, 0.09f}},
        {1.0f / 12, 0, {1, 0.75f, 0.5f, 0.25f}},
        {0, 1.0f / 6, {1, 0.75f, 0.4f, 0.15f}},
        {1.0f / 36, 1.0f / 20, {1, 0.75f, 0.5f, 0.25f}},
    };
    const pc_shot_screen *screen = shot->screen;
    for (size_t i = 0; i < (is_rough ? 2 : PC_COUNT_OF(steps)); i++) {
        const pc_mirror_block block = {.along = steps[i].along, .across = steps[i].across, .weights = steps[i].weights};
        const pc_screen_step step = {.shader = &pc_screen_streaks_shader,
                                     .sources = {source, screen->shapes},
                                     .outputs = {screen->blurs[i % 2]}};
        if (!add_step(shot, &block, step, err)) return false;
        source = step.outputs[0];
    }
    return true;
}

// Where water alone reflects, it is on ground below the eye. The rise of a ray is linear across the picture.
static float horizon_of(const pc_shot *shot) {
    const float margin = 0.01f;
    const pc_vec4 *rays = shot->block.rays;
    if (shot->view.reflections.enabled || !(rays[1].y < 0)) return 0;
    float y = (rays[2].y - fabsf(rays[0].y)) / -rays[1].y;
    return pc_clamp((y + 1) / 2 - margin, 0, 1 - margin);
}

bool pc_trace_passes_add(const pc_shot *shot, pc_error *err) {
    pc_shot_screen *screen = shot->screen;
    screen->horizon = horizon_of(shot);
    pc_resource *targets[] = {&screen->hits, &screen->shapes, &screen->blurs[0], &screen->blurs[1], &screen->unhidden};
    for (size_t i = 0; i < PC_COUNT_OF(targets); i++)
        if (!pc_screen_target(shot, "reflections", targets[i], err)) return false;
    const pc_mirror_block block = mirror_of(shot);
    const pc_lookup_block to_occlusion = pc_screen_lookup(shot, screen->occlusion_shift);
    const pc_screen_step trace = {.shader = &pc_screen_trace_shader, .outputs = {screen->hits}};
    const pc_screen_step spread = {
        .shader = &pc_screen_spread_shader, .sources = {screen->hits}, .outputs = {screen->shapes}};
    const pc_screen_step hide = {.shader = &pc_screen_hide_shader,
                                 .features = pc_feature(PC_SCREEN_HIDE_CONSTANT_HAS_OCCLUSION, screen->occludes),
                                 .sources = {screen->blurs[1]},
                                 .visibility = screen->occlusion,
                                 .outputs = {screen->unhidden},
                                 .lookup = &to_occlusion};
    // What a hit on water hides is the sky, which is even, so a rough blur can tell it.
    return add_step(shot, &block, trace, err) && add_step(shot, &block, spread, err)
           && add_blur(shot, screen->hits, screen->is_rough, err) && add_step(shot, &block, hide, err);
}

// From a surface buffer that may be smaller than the frame, whose own depths then tell where the edges are.
static bool add_roughly(const pc_shot *shot, pc_mirror_block block, pc_error *err) {
    const pc_shot_screen *screen = shot->screen;
    pc_shot_depth_terms(shot, &block.depth_over, &block.depth_under);
    const pc_screen_step weigh = {.shader = &pc_screen_weigh_shader,
                                  .features = pc_feature(PC_SCREEN_WEIGH_CONSTANT_HAS_FOG, shot->view.fog.enabled),
                                  .sources = {screen->blurs[1]},
                                  .outputs = {screen->blurs[0]}};
    const pc_screen_step enlarge = {.shader = &pc_screen_enlarge_shader,
                                    .sources = {screen->blurs[0], shot->depth},
                                    .visibility = screen->unhidden,
                                    .outputs = {shot->frame},
                                    .adds = true};
    return add_step(shot, &block, weigh, err) && add_step(shot, &block, enlarge, err);
}

bool pc_reflection_passes_add(pc_shot *shot, pc_error *err) {
    const pc_shot_screen *screen = shot->screen;
    const pc_mirror_block block = mirror_of(shot);
    const pc_screen_step gather = {.shader = &pc_screen_gather_shader,
                                   .features = pc_feature(PC_SCREEN_GATHER_CONSTANT_HAS_FOG, shot->view.fog.enabled),
                                   .sources = {screen->hits, shot->frame},
                                   .outputs = {screen->blurs[1]}};
    const pc_screen_step reflect = {.shader = &pc_screen_reflect_shader,
                                    .features = pc_feature(PC_SCREEN_REFLECT_CONSTANT_HAS_FOG, shot->view.fog.enabled),
                                    .sources = {screen->blurs[1]},
                                    .visibility = screen->unhidden,
                                    .outputs = {shot->frame},
                                    .adds = true};
    return add_step(shot, &block, gather, err) && add_blur(shot, screen->blurs[1], false, err)
           && (screen->is_rough ? add_roughly(shot, block, err) : add_step(shot, &block, reflect, err));
}
