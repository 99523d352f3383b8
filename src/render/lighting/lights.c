// The lights of a shot: which reach it, which every pixel tries, and which go into clusters.
#include "render/lighting/lighting.h"
#include "render/renderer.h"
#include "render/shading.h"
#include "scene/light.h"

#include <float.h>
#include <string.h>

static bool reaches_view(const pc_node_record *node, const pc_frustum *frustum) {
    const pc_light_desc *light = node->light;
    if (!node->shown || !(pc_light_strength(light) > 0)) return false;
    if (light->kind == PC_LIGHT_DIRECTIONAL || isinf(light->range)) return true;
    pc_vec3 position = pc_mat4_column(&node->world, 3), range = {light->range, light->range, light->range};
    return light->range > 0
           && pc_frustum_touches(frustum, (pc_bounds){pc_vec3_subtract(position, range), pc_vec3_add(position, range)});
}

static float illuminance_at(const pc_node_record *node, pc_vec3 point) {
    pc_vec3 offset = pc_vec3_subtract(pc_mat4_column(&node->world, 3), point);
    return pc_light_strength(node->light)
           / (node->light->kind == PC_LIGHT_DIRECTIONAL ? 1 : pc_vec3_dot(offset, offset));
}

static pc_light_struct pack(const pc_node_record *node, int32_t shadow, pc_vec3 eye_position) {
    const pc_light_desc *light = node->light;
    pc_light_struct packed = {
        .position = pc_vec3_subtract(pc_mat4_column(&node->world, 3), eye_position),
        .inverse_range_squared = pc_min(1 / (light->range * light->range), FLT_MAX),
        .backwards = pc_vec3_normalize_or(pc_mat4_column(&node->world, 2), (pc_vec3){0, 0, 1}),
        .is_directional = light->kind == PC_LIGHT_DIRECTIONAL,
        .intensity = pc_vec3_scale(pc_vec3_of_rgb(light->color), light->intensity),
        .cone_offset = 1,
        .shadow = shadow,
    };
    if (light->kind == PC_LIGHT_SPOT) {
        const float sharpest_edge = 0.001f; // As KHR_lights_punctual has it.
        float outer = pc_cos(light->outer_angle);
        packed.cone_scale = 1 / pc_max(pc_cos(light->inner_angle) - outer, sharpest_edge);
        packed.cone_offset = -outer * packed.cone_scale;
    }
    return packed;
}

bool pc_gather_lights(pc_shot *shot, pc_error *err) {
    pc_engine *engine = shot->engine;
    const pc_scene_record *scene = shot->scene;
    const pc_eye *eye = &shot->eye;
    const pc_allocator *allocator = &engine->context.allocator;
    pc_order *order = &engine->renderer->light_order;
    if (!pc_array_reserve(allocator, &order->entries, scene->lights.count, err)) return false;
    const pc_frustum frustum = pc_eye_frustum(eye);
    size_t found = 0;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const pc_node_record *node = scene->lights.items[i];
        if (reaches_view(node, &frustum))
            order->entries.items[found++] =
                (pc_order_entry){{~pc_order_key(illuminance_at(node, eye->position)), node->serial}, i};
    }
    order->entries.count = found;
    if (!pc_order_sort(allocator, order, err)) return false;

    const pc_node_record *sun = shot->lighting->sun;
    shot->lights = pc_arena_allocate(&pc_shot_graph(shot)->arena, found + 1, sizeof *shot->lights, err);
    if (!shot->lights) return false;
    shot->light_count = 0;
    if (sun && reaches_view(sun, &frustum)) shot->lights[shot->light_count++] = (pc_shot_light){sun, -1};
    for (size_t i = 0; i < found; i++)
        shot->lights[shot->light_count++] = (pc_shot_light){scene->lights.items[order->entries.items[i].index], -1};
    return true;
}

// A light with no range of its own ends where it would add less than a step of 8-bit sRGB to a white surface in the
// dark. The fade towards that range takes away no more than that anywhere.
pc_light_struct pc_finite_light(const pc_shot *shot, uint32_t index) {
    const float faintest_lux = 1.0f / 1024, exposure = shot->block.exposure;
    pc_light_struct light = pack(shot->lights[index].node, shot->lights[index].shadow, shot->eye.position);
    float strength = pc_vec3_greatest(light.intensity);
    if (light.inverse_range_squared == 0)
        light.inverse_range_squared = pc_min(faintest_lux / (strength * exposure), FLT_MAX);
    if (light.is_directional != 0) light.inverse_range_squared = 0;
    return light;
}

// A light that every pixel tries is read as uniforms, which costs far less than reading it from a texture. So only
// the small ones among many go into clusters, unless the block is full.
bool pc_lighting_plan(pc_shot *shot, pc_error *err) {
    const uint32_t few = 16, capacity = PC_COUNT_OF(((pc_lights_block *)NULL)->list);
    const float small_share = 0.25f;
    pc_arena *arena = &pc_shot_graph(shot)->arena;
    pc_shot_lighting *lighting = pc_arena_allocate(arena, 1, sizeof *lighting, err);
    if (!lighting) return false;
    *lighting = *shot->lighting;
    shot->lighting = lighting;
    lighting->common = pc_arena_allocate(arena, pc_min_u32(shot->light_count, capacity), sizeof *lighting->common, err);
    bool has_many = shot->light_count > few;
    if (!lighting->common
        || (has_many
            && !(pc_lighting_state_of(shot->engine, err) && pc_clusters_start(shot, &lighting->clusters, err))))
        return false;

    uint32_t common = 0;
    for (uint32_t i = 0; i < shot->light_count; i++) {
        const pc_light_struct light = pack(shot->lights[i].node, shot->lights[i].shadow, shot->eye.position);
        const pc_light_struct finite = pc_finite_light(shot, i);
        if (!has_many || !pc_clusters_take(&lighting->clusters, &finite, common < capacity ? small_share : 1))
            lighting->common[common++] = light;
    }
    shot->block.light_count = (int32_t)common;
    return true;
}

bool pc_lighting_upload(const pc_shot *shot, pc_error *err) {
    const pc_clusters *clusters = &shot->lighting->clusters;
    return !clusters->count
           || pc_light_lists_upload(shot->engine, &shot->engine->renderer->lighting->lists, clusters, err);
}

static bool is_black(pc_rgb color) { return color.r == 0 && color.g == 0 && color.b == 0; }

uint64_t pc_lighting_features(const pc_shot *shot, const pc_draw_item *item) {
    const pc_ambient *ambient = &shot->view.ambient;
    if (pc_key_shows_normals(item->key)) return 0;
    if (pc_key_is_unlit(item->key)) return pc_fog_features(shot);
    return pc_feature(PC_MESH_CONSTANT_HAS_ENVIRONMENT, shot->environment.texture)
           | pc_feature(PC_MESH_CONSTANT_HAS_AMBIENT, !is_black(ambient->above) || !is_black(ambient->below))
           | pc_feature(PC_MESH_CONSTANT_HAS_LIGHTS, shot->light_count > 0)
           | pc_feature(PC_MESH_CONSTANT_HAS_CLUSTERS, shot->lighting->clusters.count > 0) | pc_fog_features(shot);
}

void pc_lighting_bind(const pc_shot *shot, pc_draw *draw) {
    pc_device *device = shot->engine->device;
    const pc_clusters *clusters = &shot->lighting->clusters;
    pc_lights_block block = {.near = clusters->near, .inverse_depth = clusters->inverse_depth};
    memcpy(block.list, shot->lighting->common, (size_t)shot->block.light_count * sizeof *block.list);
    if (clusters->count) {
        const pc_light_lists *lists = &shot->engine->renderer->lighting->lists;
        memcpy(&block.grid, lists->grid, sizeof lists->grid);
        block.first_light = (int32_t)(lists->grid[0] * lists->grid[1] * lists->grid[2]);
        draw->textures[PC_MESH_SAMPLER_LIGHT_LISTS] = (pc_texture_binding){.texture = lists->texture};
    }
    draw->uniforms[PC_MESH_BLOCK_LIGHTS] = pc_device_push_uniforms(device, &block, sizeof block);
    pc_share_anisotropy(draw, pc_min_u32(shot->view.anisotropy, pc_device_capabilities(device)->max_anisotropy));
}

pc_lighting_state *pc_lighting_state_of(pc_engine *engine, pc_error *err) {
    pc_renderer *renderer = engine->renderer;
    if (!renderer->lighting)
        renderer->lighting = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof *renderer->lighting, err);
    return renderer->lighting;
}

// The skies' environments have gone with all the others.
void pc_lighting_release(pc_engine *engine) {
    pc_lighting_state *state = engine->renderer->lighting;
    if (!state) return;
    pc_light_lists_release(engine, &state->lists);
    pc_release(&engine->context.allocator, state->skies.entries.items);
    pc_release(&engine->context.allocator, state);
}
