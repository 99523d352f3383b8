// Gives a shot its shadows: chooses the lights, fits their maps, has them drawn, and tells lit draws where they are.
#include "render/shadows/state.h"

_Static_assert(PC_COUNT_OF(((pc_shadows_block *)0)->list) == PC_MAX_SUNS + PC_MAX_LAMPS, "as in shadows.glsl");
_Static_assert(PC_COUNT_OF(((pc_shadows_block *)0)->cascades) == PC_MAX_CASCADE_MAPS, "as in shadows.glsl");

// The viewer with this key, or else the one that has been idle longest, made new.
static pc_shadow_viewer *viewer_with(pc_shadow_state *state, uint64_t key) {
    pc_shadow_viewer *oldest = state->viewers;
    for (pc_shadow_viewer *viewer = state->viewers; viewer < state->viewers + PC_MAX_SHADOW_VIEWERS; viewer++) {
        if (viewer->key == key) return viewer;
        if (viewer->frame < oldest->frame) oldest = viewer;
    }
    *oldest = (pc_shadow_viewer){.key = key};
    return oldest;
}

// A live view is known by its scene, its size, and how many such views came before it in the frame.
static pc_shadow_viewer *find_viewer(pc_shadow_state *state, const pc_shot *shot) {
    const uint32_t words[] = {shot->scene->handle.slot, shot->scene->handle.generation, shot->width, shot->height};
    pc_shadow_viewer *viewer = viewer_with(state, pc_hash_words(0, words, sizeof words));
    while (viewer->frame == state->frame) viewer = viewer_with(state, pc_hash_word(viewer->key, 0));
    viewer->frame = state->frame;
    return viewer;
}

static void add_shadow(pc_shot *shot, uint32_t light, float strength) {
    pc_shot_shadows *shadows = shot->shadows;
    const pc_node_record *node = shot->lights[light].node;
    const pc_light_shadow *desc = &node->light->shadow;
    bool is_sun = node->light->kind == PC_LIGHT_DIRECTIONAL;
    shot->lights[light].shadow = (int32_t)(shadows->sun_count + shadows->lamp_count);
    pc_shadow_struct *out = &shadows->block.list[shot->lights[light].shadow];
    *out = (pc_shadow_struct){.strength = strength,
                              .bias = desc->bias,
                              .normal_offset = desc->normal_offset,
                              .filter_radius = 1 + desc->softness};
    pc_vec3 axes[3];
    pc_light_axes(node, axes);
    for (int i = 0; i < 3; i++) out->axes[i] = pc_vec4_of_vec3(axes[i], 0);
    (is_sun ? pc_add_cascades : pc_add_lamp_map)(shot, node, out);
    ++*(is_sun ? &shadows->sun_count : &shadows->lamp_count);
    shadows->features |= pc_feature(is_sun ? PC_MESH_CONSTANT_HAS_SUN_SHADOWS : PC_MESH_CONSTANT_HAS_LAMP_SHADOWS, true)
                         | pc_feature(PC_MESH_CONSTANT_HAS_WIDE_SHADOWS, desc->softness > 1);
}

static bool wants_shadows(const pc_shot *shot) {
    if (!shot->view.shadows.enabled || shot->view.plain || !shot->draws.count) return false;
    for (uint32_t i = 0; i < shot->light_count; i++)
        if (shot->lights[i].node->light->shadow.enabled) return true;
    return false;
}

static void add_lights(pc_shot *shot, pc_shadow_viewer *viewer) {
    const pc_shot_shadows *shadows = shot->shadows;
    for (uint32_t i = 0; i < shot->light_count && shadows->sun_count < PC_MAX_SUNS; i++) {
        const pc_light_desc *light = shot->lights[i].node->light;
        if (light->kind == PC_LIGHT_DIRECTIONAL && light->shadow.enabled) add_shadow(shot, i, 1);
    }
    pc_lamp_choice lamps[PC_MAX_LAMPS];
    uint32_t count = pc_choose_lamps(shot, viewer, lamps);
    for (uint32_t i = 0; i < count; i++) add_shadow(shot, lamps[i].light, lamps[i].strength);
}

static bool fit_maps(pc_shot *shot, pc_error *err) {
    pc_arena *arena = &pc_shot_graph(shot)->arena;
    pc_shot_shadows *shadows = pc_arena_allocate_zeroed(arena, 1, sizeof *shadows, err);
    pc_shadow_map *maps = shadows ? pc_arena_allocate(arena, PC_MAX_SHADOW_MAPS, sizeof *maps, err) : NULL;
    if (!maps) return false;
    pc_shadow_viewer *viewer = shot->is_still ? NULL : find_viewer(shot->engine->renderer->shadows, shot);
    const pc_device_caps *caps = pc_device_capabilities(shot->engine->device);
    uint32_t largest = caps->max_texture_side;
    shadows->features = pc_feature(PC_MESH_CONSTANT_HAS_TENT_FILTER, caps->tent_filter);
    shadows->viewer = viewer ? viewer->key : 0;
    shadows->cascade_size = pc_min_u32(shot->view.shadows.cascade_size, largest);
    shadows->face_size = pc_min_u32(shot->view.shadows.face_size, largest / 3);
    shadows->scene_bounds = pc_bvh_bounds(&shot->scene->bvh);
    shadows->maps = maps;
    shot->shadows = shadows;

    if (wants_shadows(shot)) add_lights(shot, viewer);
    if (pc_wants_shelter(shot)) pc_add_shelter(shot);
    return true;
}

static void point_to_layers(pc_shot_shadows *shadows, const pc_shadow_atlas *atlas) {
    pc_shadows_block *block = &shadows->block;
    block->texel = (pc_vec2){1 / (float)atlas->width, 1 / (float)atlas->height};
    block->seam_sharpness = 1 / PC_CASCADE_SEAM;
    for (uint32_t i = 0; i < shadows->cascade_count; i++)
        block->cascades[i].layer = (float)shadows->maps[(int)block->cascades[i].layer].layer;
    for (uint32_t i = 0; i < shadows->sun_count + shadows->lamp_count; i++)
        block->list[i].layer = (float)shadows->maps[(int)block->list[i].layer].layer;
}

static bool draw_maps(pc_shot *shot, pc_error *err) {
    pc_shot_shadows *shadows = shot->shadows;
    if (!shadows->map_count) return true;
    pc_shadow_atlas *atlas = pc_shadow_atlas_place(shot, err);
    if (!atlas || !pc_graph_import(pc_shot_graph(shot), "shadow maps", atlas->texture, &shot->shadow_map, err))
        return false;
    point_to_layers(shadows, atlas);
    for (uint32_t i = 0; i < shadows->map_count; i++)
        if (!pc_shadow_map_redraw(shot, atlas, &shadows->maps[i], err)) return false;
    return true;
}

bool pc_shadow_passes_add(pc_shot *shot, pc_error *err) {
    if (shot->shadows) return true; // A still's first sample has drawn them for all.
    pc_engine *engine = shot->engine;
    pc_shadow_state **state = &engine->renderer->shadows;
    bool is_wanted = wants_shadows(shot) || pc_wants_shelter(shot);
    if (is_wanted && !*state) {
        *state = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof **state, err);
        if (!*state) return false;
    }
    if (*state) pc_shadow_atlases_start_frame(engine);
    return !is_wanted || (fit_maps(shot, err) && draw_maps(shot, err));
}

uint64_t pc_shadow_features(const pc_shot *shot) { return shot->shadow_map ? shot->shadows->features : 0; }

void pc_shadows_bind(const pc_shot *shot, pc_draw *draw) {
    static const pc_shadows_block none;
    const pc_shadows_block *block = shot->shadows ? &shot->shadows->block : &none;
    draw->uniforms[PC_MESH_BLOCK_SHADOWS] = pc_device_push_uniforms(shot->engine->device, block, sizeof *block);
    draw->textures[PC_MESH_SAMPLER_SHADOW_MAPS] = (pc_texture_binding){
        pc_graph_texture(pc_shot_graph(shot), shot->shadow_map), pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_NONE),
        PC_COMPARE_LESS_EQUAL, .is_tent = true};
    // Passes run in order and stop at a failure, so this shot's maps and all before them have been drawn.
    pc_shadow_state *state = shot->engine->renderer->shadows;
    if (state && state->awaited == shot->shadows) state->awaited = NULL;
}

void pc_shadow_maps_release(pc_engine *engine) {
    pc_shadow_state *state = engine->renderer->shadows;
    if (!state) return;
    pc_shadow_atlases_release(engine);
    pc_release(&engine->context.allocator, state->atlases.items);
    pc_release(&engine->context.allocator, state->history.items);
    pc_release(&engine->context.allocator, state);
}
