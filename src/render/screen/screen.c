// Decides which screen-space passes a shot has, and hands what they found to its lit draws.
#include "render/screen/screen.h"

#include "frame/post.h"
#include "render/shading.h"

bool pc_screen_holds(const pc_draw_item *item) {
    const bool is_solid = item->material->desc.alpha_mode != PC_ALPHA_BLEND && !pc_key_transmits(item->key);
    return item->mesh->topology == PC_TOPOLOGY_TRIANGLES && (is_solid || pc_item_shows_only_shadows(item));
}

static bool is_lit_solid(const pc_draw_item *item) { return pc_screen_holds(item) && !pc_key_is_unlit(item->key); }

static bool has_lit_solids(const pc_draw_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (is_lit_solid(&list->items[i])) return true;
    return false;
}

pc_lookup_block pc_screen_lookup(const pc_shot *shot, pc_vec2 shift) {
    // What faces a hidden surface tends to face away from the light. With beams, what is seen has been counted.
    const float returned = 0.7f, returned_unseen = 0.35f;
    const pc_shot_screen *screen = shot->screen;
    const pc_grid_block *grid = &screen->grid;
    float stride = (float)grid->stride, to_key = 0.5f / (grid->depth_range.y - grid->depth_range.x);
    float width = grid->unit_width * stride * to_key;
    // A texel stands for the first of those in the surface buffer that it covers, and not for their middle.
    pc_vec2 moved = {(shift.x - shot->eye.shift.x) * grid->size.x / 2,
                     (shift.y - shot->eye.shift.y) * grid->size.y / 2};
    return (pc_lookup_block){
        .to_texel = {grid->size.x / (float)shot->width / stride, grid->size.y / (float)shot->height / stride,
                     (moved.x - 0.5f) / stride + 0.5f, (moved.y - 0.5f) / stride + 0.5f},
        .texel = {1 / (float)screen->width, 1 / (float)screen->height},
        .to_key = {to_key, -grid->depth_range.x * to_key},
        .to_width = {grid->to_w.x * width, grid->to_w.y * width},
        .low_digit = pc_post_is_low_range(shot->engine) ? 1.0f / 255 : 0,
        .returned = screen->has_beams ? returned_unseen : returned,
        .widens_lobes = screen->reflects ? 0 : 1,
    };
}

bool pc_screen_passes_add(pc_shot *shot, pc_error *err) {
    const pc_view_desc *view = &shot->view;
    bool occludes = view->occlusion.enabled && view->occlusion.strength > 0;
    bool reflects = (view->reflections.enabled || (view->reflections.when_wet && pc_shot_is_wet(shot)))
                    && !pc_post_is_low_range(shot->engine);
    if (view->plain || !(occludes || reflects) || !has_lit_solids(&shot->draws)) return true;

    const bool is_rough = reflects && !view->reflections.enabled && !shot->is_still;
    const pc_shot_screen *earlier = shot->screen;
    pc_shot_screen *screen = shot->screen = pc_arena_allocate(&pc_shot_graph(shot)->arena, 1, sizeof *screen, err);
    if (!screen) return false;
    *screen = earlier ? *earlier : (pc_shot_screen){occludes, reflects, is_rough, .occlusion_shift = shot->eye.shift};
    // Occlusion is soft, so a still's samples share it. Reflections have edges to smooth.
    if ((!earlier || reflects) && !pc_surface_pass_add(shot, err)) return false;
    if (!earlier && occludes && !pc_occlusion_passes_add(shot, err)) return false;
    screen->lookup = pc_screen_lookup(shot, reflects ? shot->eye.shift : screen->occlusion_shift);
    if (reflects && !pc_trace_passes_add(shot, err)) return false;
    shot->occlusion = reflects ? screen->unhidden : screen->occlusion;
    return true;
}

bool pc_screen_reflects(const pc_shot *shot) { return shot->screen && shot->screen->reflects; }

// What is not in the surface buffer would read the visibility of what is behind it.
uint64_t pc_screen_features(const pc_shot *shot, const pc_draw_item *item) {
    return pc_feature(PC_MESH_CONSTANT_HAS_VISIBILITY, shot->screen && is_lit_solid(item));
}

void pc_screen_bind(const pc_shot *shot, pc_draw *draw) {
    const pc_graph *graph = pc_shot_graph(shot);
    const pc_lookup_block lookup = shot->screen ? shot->screen->lookup : (pc_lookup_block){0};
    draw->uniforms[PC_MESH_BLOCK_LOOKUP] = pc_device_push_uniforms(graph->device, &lookup, sizeof lookup);
    draw->textures[PC_MESH_SAMPLER_VISIBILITY] = pc_screen_binding(graph, shot->occlusion);
}
