// A planar reflection: the scene drawn again from the eye's mirror image, cut off at the water's level. It is a smaller
// picture of the same view, cropped to what the water covers, and it borrows the view's shadow maps.
#include "render/shadows/plan.h"
#include "render/water/water.h"
#include "scene/camera.h"

static pc_vec3 flipped(pc_vec3 v) { return (pc_vec3){v.x, -v.y, v.z}; }

// The cut lies a texel or so under the level at every distance, or filtering would draw a bright seam along each shore.
static pc_eye eye_under(const pc_eye *eye, float level, float rows) {
    const float overlap_in_texels = 1.5f;
    pc_eye under = *eye;
    under.position.y = 2 * level - eye->position.y;
    under.right = flipped(eye->right), under.up = flipped(eye->up), under.back = flipped(eye->back);
    under.shift = (pc_vec2){0, 0};
    const pc_mat4 lens = pc_eye_lens(eye);
    const float overlap = overlap_in_texels * 2 / (fabsf(lens.m[5]) * rows);
    const pc_vec3 tilt = pc_vec3_scale(under.back, overlap * lens.m[11]);
    under.glass.enabled = true;
    under.glass.plane = (pc_vec4){tilt.x, 1 + tilt.y, tilt.z, under.position.y - level + overlap * lens.m[15]};
    return under;
}

// The sun's disc is left out, since the water has a glint for it. With no sky, the picture has holes for the
// environment.
static pc_view_desc view_under(const pc_shot *shot, float level) {
    const float coarsening = 2;
    pc_view_desc view = shot->view;
    view.background = view.sky.enabled ? PC_BACKGROUND_ENVIRONMENT : PC_BACKGROUND_TRANSPARENT;
    view.sky.sun_size = 0;
    view.detail_pixels *= coarsening;
    // The way up to the water then crosses the fog that the way down does.
    view.fog.base -= shot->eye.position.y - level;
    return view;
}

typedef struct span {
    float first, end;
} span;

// The texels of one axis that both the water and the tile cover, and those that waves may bring in from around.
static span wanted_texels(span water, span tile, float texels, float margin) {
    const float first = pc_max(water.first / 2 + 0.5f, tile.first), end = pc_min(water.end / 2 + 0.5f, tile.end);
    return first < end ? (span){floorf(first * texels - margin), ceilf(end * texels + margin)} : (span){0, 0};
}

// In steps, so that a moving view finds its targets in the pool.
static uint32_t side_for(const pc_shot *shot, span texels) {
    const float step = 32;
    return pc_min_u32((uint32_t)(ceilf((texels.end - texels.first) / step) * step),
                      pc_device_capabilities(shot->engine->device)->max_texture_side);
}

// The maps are looked up by positions relative to the eye, which has moved by `drop` along Y.
static void move_maps(pc_shadows_block *block, pc_shadow_struct *shadow, float drop) {
    shadow->position.y -= drop;
    for (int32_t i = shadow->first_cascade; i < shadow->end_of_cascades; i++) {
        pc_cascade_struct *cascade = &block->cascades[i];
        cascade->centre.y -= drop;
        cascade->origin.x += drop * shadow->axes[0].y * cascade->texels_per_metre;
        cascade->origin.y += drop * shadow->axes[1].y * cascade->texels_per_metre;
        cascade->origin.z += drop * shadow->axes[2].y * shadow->depth_scale;
    }
}

static void move_origin(pc_shot_shadows *shadows, float drop) {
    pc_shadows_block *block = &shadows->block;
    block->fade.w += block->fade.y * drop;
    for (uint32_t i = 0; i < shadows->sun_count + shadows->lamp_count; i++) move_maps(block, &block->list[i], drop);
    move_maps(block, &block->shelter, drop);
}

static bool borrow_shadows(const pc_shot *shot, pc_shot *mirror, pc_error *err) {
    if (!shot->shadow_map) return true;
    mirror->shadows = pc_arena_allocate(&pc_shot_graph(shot)->arena, 1, sizeof *mirror->shadows, err);
    if (!mirror->shadows) return false;
    *mirror->shadows = *shot->shadows;
    mirror->shadow_map = shot->shadow_map;
    move_origin(mirror->shadows, mirror->eye.position.y - shot->eye.position.y);
    for (const pc_shot_light *seen = shot->lights; seen < shot->lights + shot->light_count; seen++)
        for (uint32_t i = 0; seen->shadow >= 0 && i < mirror->light_count; i++)
            if (mirror->lights[i].node->serial == seen->node->serial) mirror->lights[i].shadow = seen->shadow;
    return true;
}

bool pc_mirror_prepare(const pc_shot *shot, float level, pc_box covered, float scale, pc_shot **out, pc_error *err) {
    const float margin_share = 0.04f, fewest_texels = 8;
    const pc_vec2 full = pc_shot_whole_size(shot), corner = shot->crop.corner;
    const pc_vec2 whole = {pc_max(roundf(full.x * scale), fewest_texels),
                           pc_max(roundf(full.y * scale), fewest_texels)};
    const span tile_x = {corner.x / full.x, (corner.x + (float)shot->width) / full.x};
    const span tile_y = {corner.y / full.y, (corner.y + (float)shot->height) / full.y};
    const span x = wanted_texels((span){covered.min.x, covered.max.x}, tile_x, whole.x, margin_share * whole.y);
    const span y = wanted_texels((span){covered.min.y, covered.max.y}, tile_y, whole.y, margin_share * whole.y);
    *out = NULL;
    if (x.first == x.end || y.first == y.end) return true;

    pc_shot *mirror = *out = pc_arena_allocate(&pc_shot_graph(shot)->arena, shot->sample_count, sizeof *mirror, err);
    if (!mirror) return false;
    *mirror = (pc_shot){shot->engine,
                        shot->scene,
                        view_under(shot, level),
                        eye_under(&shot->eye, level, whole.y),
                        side_for(shot, x),
                        side_for(shot, y),
                        .is_still = shot->is_still,
                        .sample_count = shot->sample_count,
                        .mip_bias = shot->mip_bias,
                        .crop = {whole, {x.first, y.first}}};
    mirror->eye.glass.low = (pc_vec2){2 * x.first / whole.x - 1, 2 * y.first / whole.y - 1};
    mirror->eye.glass.high = (pc_vec2){2 * x.end / whole.x - 1, 2 * y.end / whole.y - 1};
    return pc_shot_prepare(mirror, err) && borrow_shadows(shot, mirror, err);
}

bool pc_mirror_passes_add(const pc_shot *shot, pc_shot *mirrors, pc_error *err) {
    const pc_vec2 size = pc_shot_whole_size(shot);
    pc_shot *mirror = &mirrors[shot->sample];
    if (shot->sample) *mirror = mirror[-1];
    mirror->sample = shot->sample;
    pc_shot_aim(mirror, (pc_vec2){shot->eye.shift.x * size.x / 2, shot->eye.shift.y * size.y / 2});
    return pc_lighting_plan(mirror, err) && pc_scene_passes_add(mirror, err);
}
