// Shares out the layers of the atlases. A map keeps its layer for as long as it is used, and an atlas grows when
// several views need more layers between them than it has.
#include "render/shadows/state.h"

#include <string.h>

enum {
    // Layers and backings, in all atlases, beyond which only what one shot needs is made. 120 MiB at the defaults.
    LAYER_BUDGET = 20,
    SPARE_LAMPS = 2,  // So that lamps which come and go find their maps still there.
    KEPT_FRAMES = 4,  // Views that take turns, a frame each, do not take each other's layers.
    IDLE_FRAMES = 60, // Before an atlas is freed.
};

static void drop_atlas(pc_engine *engine, size_t index) {
    pc_shadow_state *state = engine->renderer->shadows;
    pc_shadow_atlas *atlas = &state->atlases.items[index];
    for (uint32_t i = 0; i < atlas->layer_count; i++)
        pc_device_destroy_texture(engine->device, atlas->layers[i].backing);
    pc_device_destroy_texture(engine->device, atlas->texture);
    memmove(atlas, atlas + 1, (--state->atlases.count - index) * sizeof *atlas);
}

static void drop_idle_atlases(pc_engine *engine, uint64_t idle_frames) {
    const pc_shadow_state *state = engine->renderer->shadows;
    for (size_t i = state->atlases.count; i-- > 0;) {
        const pc_shadow_atlas *atlas = &state->atlases.items[i];
        if (state->frame - atlas->used_in > (atlas->is_outgrown ? 0 : idle_frames)) drop_atlas(engine, i);
    }
}

void pc_shadow_atlases_release(pc_engine *engine) {
    const pc_shadow_state *state = engine->renderer->shadows;
    while (state->atlases.count) drop_atlas(engine, state->atlases.count - 1);
}

void pc_shadow_atlases_start_frame(pc_engine *engine) {
    pc_shadow_state *state = engine->renderer->shadows;
    if (state->frame == engine->frames->count) return;
    state->frame = engine->frames->count;
    if (state->awaited || state->epoch != pc_device_epoch(engine->device)) pc_shadow_atlases_release(engine);
    state->awaited = NULL;
    state->epoch = pc_device_epoch(engine->device);
    drop_idle_atlases(engine, IDLE_FRAMES);
}

uint64_t pc_engine_shadow_bytes(const pc_engine *engine) {
    const pc_shadow_state *state = engine->renderer->shadows;
    uint64_t texels = 0;
    for (size_t i = 0; state && i < state->atlases.count; i++) {
        const pc_shadow_atlas *atlas = &state->atlases.items[i];
        for (uint32_t layer = 0; layer < atlas->layer_count; layer++)
            texels += (uint64_t)atlas->width * atlas->height * (atlas->layers[layer].backing ? 2 : 1);
    }
    return texels * sizeof(float);
}

static uint32_t layers_in_budget(const pc_shadow_state *state, const pc_shadow_atlas *except) {
    uint32_t used = 0;
    for (size_t i = 0; i < state->atlases.count; i++) {
        const pc_shadow_atlas *atlas = &state->atlases.items[i];
        if (atlas == except || atlas->is_outgrown) continue;
        for (uint32_t layer = 0; layer < atlas->layer_count; layer++) used += atlas->layers[layer].backing ? 2 : 1;
    }
    return used < LAYER_BUDGET ? LAYER_BUDGET - used : 0;
}

bool pc_shadow_layer_back(pc_engine *engine, const pc_shadow_atlas *atlas, pc_shadow_layer *layer, pc_error *err) {
    if (layer->backing || !layers_in_budget(engine->renderer->shadows, NULL)) return true;
    const pc_device_texture_desc desc = {PC_TEXTURE_2D, PC_FORMAT_DEPTH, atlas->width, atlas->height, 1, 1};
    return pc_device_create_texture(engine->device, &desc, &layer->backing, err);
}

// It goes by all the scene's lamps, not by those in view, so that turning the camera does not change the atlas.
static pc_device_texture_desc atlas_for(const pc_shot *shot) {
    const pc_shot_shadows *shadows = shot->shadows;
    uint32_t lamps = 0;
    for (size_t i = 0; i < shot->scene->lights.count; i++) {
        const pc_light_desc *light = shot->scene->lights.items[i]->light;
        lamps += light->kind != PC_LIGHT_DIRECTIONAL && light->shadow.enabled;
    }
    if (!shot->view.shadows.enabled || shot->view.plain) lamps = 0; // There is only shelter.
    lamps = pc_max_u32(pc_min_u32(lamps, shot->view.shadows.max_lights + SPARE_LAMPS), shadows->lamp_count);
    uint32_t cascade = shadows->cascade_count ? shadows->cascade_size : 0, face = lamps ? shadows->face_size : 0;
    // A cube's faces lie in a layer three across and two down.
    return (pc_device_texture_desc){PC_TEXTURE_ARRAY,
                                    PC_FORMAT_DEPTH,
                                    pc_max_u32(cascade, 3 * face),
                                    pc_max_u32(cascade, 2 * face),
                                    shadows->cascade_count + lamps,
                                    1};
}

static pc_shadow_atlas *find_atlas(const pc_shadow_state *state, const pc_device_texture_desc *desc) {
    for (size_t i = 0; i < state->atlases.count; i++) {
        pc_shadow_atlas *atlas = &state->atlases.items[i];
        if (!atlas->is_outgrown && atlas->width == desc->width && atlas->height == desc->height) return atlas;
    }
    return NULL;
}

static const pc_shadow_map *map_owning(const pc_shot_shadows *shadows, const pc_shadow_layer *layer) {
    for (uint32_t i = 0; i < shadows->map_count; i++)
        if (shadows->maps[i].owner == layer->owner) return &shadows->maps[i];
    return NULL;
}

static uint32_t layers_of_others(const pc_shot_shadows *shadows, const pc_shadow_atlas *atlas, uint64_t frame) {
    uint32_t count = 0;
    for (uint32_t i = 0; atlas && i < atlas->layer_count; i++)
        count += atlas->layers[i].kept_until >= frame && !map_owning(shadows, &atlas->layers[i]);
    return count;
}

static pc_shadow_atlas *add_atlas(pc_engine *engine, const pc_device_texture_desc *desc, pc_error *err) {
    pc_shadow_state *state = engine->renderer->shadows;
    if (!pc_array_reserve(&engine->context.allocator, &state->atlases, state->atlases.count + 1, err)) return NULL;
    pc_shadow_atlas *atlas = &state->atlases.items[state->atlases.count];
    *atlas = (pc_shadow_atlas){.width = desc->width, .height = desc->height, .layer_count = desc->layers};
    if (!pc_device_create_texture(engine->device, desc, &atlas->texture, err)) return NULL;
    state->atlases.count++;
    return atlas;
}

static pc_shadow_atlas *atlas_with_room(const pc_shot *shot, pc_error *err) {
    pc_shadow_state *state = shot->engine->renderer->shadows;
    pc_device_texture_desc desc = atlas_for(shot);
    pc_shadow_atlas *atlas = find_atlas(state, &desc);
    // A scene that has changed its lights or its sizes leaves an atlas behind.
    if (!atlas) drop_idle_atlases(shot->engine, layers_in_budget(state, NULL) < desc.layers ? 0 : KEPT_FRAMES);
    uint32_t least = shot->shadows->map_count, most = pc_max_u32(layers_in_budget(state, atlas), least);
    uint32_t others = layers_of_others(shot->shadows, atlas, state->frame);
    if (atlas && atlas->layer_count >= pc_min_u32(least + others, most)) return atlas;
    if (atlas) atlas->is_outgrown = true;
    drop_idle_atlases(shot->engine, IDLE_FRAMES);
    desc.layers = pc_min_u32(desc.layers + others, most);
    return add_atlas(shot->engine, &desc, err);
}

// Its own layer, or else the one that has been idle longest and that none of the shot's maps own.
static uint32_t layer_for(const pc_shot_shadows *shadows, const pc_shadow_atlas *atlas, const pc_shadow_map *map) {
    uint32_t best = 0;
    uint64_t oldest = UINT64_MAX;
    for (uint32_t i = 0; i < atlas->layer_count; i++) {
        const pc_shadow_map *owner = map_owning(shadows, &atlas->layers[i]);
        if (owner == map) return i;
        if (owner || atlas->layers[i].kept_until >= oldest) continue;
        best = i;
        oldest = atlas->layers[i].kept_until;
    }
    return best;
}

pc_shadow_atlas *pc_shadow_atlas_place(const pc_shot *shot, pc_error *err) {
    pc_shadow_atlas *atlas = atlas_with_room(shot, err);
    if (!atlas) return NULL;
    const pc_shot_shadows *shadows = shot->shadows;
    atlas->used_in = shot->engine->frames->count;
    uint64_t kept_until = atlas->used_in + (shot->is_still ? 0 : KEPT_FRAMES);
    for (pc_shadow_map *map = shadows->maps; map < shadows->maps + shadows->map_count; map++) {
        map->layer = layer_for(shadows, atlas, map);
        pc_shadow_layer *layer = &atlas->layers[map->layer];
        layer->owner = map->owner;
        if (layer->kept_until < kept_until) layer->kept_until = kept_until;
    }
    return atlas;
}
