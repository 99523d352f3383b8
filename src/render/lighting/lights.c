#include "render/renderer.h"
#include "render/shading.h"
#include "render/shot.h"

#include <float.h>

static float strength_of(const pc_light_desc *light) {
    return light->intensity * pc_max(light->color.r, pc_max(light->color.g, light->color.b));
}

static bool reaches_view(const pc_node_record *node, const pc_frustum *frustum) {
    const pc_light_desc *light = node->light;
    if (!node->shown || !(strength_of(light) > 0)) return false;
    if (light->kind == PC_LIGHT_DIRECTIONAL || isinf(light->range)) return true;
    pc_vec3 position = pc_mat4_column(&node->world, 3), range = {light->range, light->range, light->range};
    return light->range > 0
           && pc_frustum_touches(frustum, (pc_bounds){pc_vec3_subtract(position, range), pc_vec3_add(position, range)});
}

static float illuminance_at(const pc_node_record *node, pc_vec3 point) {
    pc_vec3 offset = pc_vec3_subtract(pc_mat4_column(&node->world, 3), point);
    return strength_of(node->light) / (node->light->kind == PC_LIGHT_DIRECTIONAL ? 1 : pc_vec3_dot(offset, offset));
}

static pc_light_struct pack(const pc_node_record *node, int32_t shadow, pc_vec3 eye_position) {
    const pc_light_desc *light = node->light;
    pc_light_struct packed = {
        .position = pc_vec3_subtract(pc_mat4_column(&node->world, 3), eye_position),
        .inverse_range_squared = pc_min(1 / (light->range * light->range), FLT_MAX),
        .backwards = pc_vec3_normalize_or(pc_mat4_column(&node->world, 2), (pc_vec3){0, 0, 1}),
        .is_directional = light->kind == PC_LIGHT_DIRECTIONAL,
        .intensity = pc_vec3_scale((pc_vec3){light->color.r, light->color.g, light->color.b}, light->intensity),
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

    const pc_lights_block *block = NULL;
    size_t kept = found < PC_COUNT_OF(block->list) ? found : PC_COUNT_OF(block->list);
    if (kept < found && !engine->renderer->has_warned_of_lights) {
        pc_warn(&engine->context.warnings, "%zu lights reach the view; only the %zu brightest at the camera are used",
                found, kept);
        engine->renderer->has_warned_of_lights = true;
    }
    shot->lights = pc_arena_allocate(&pc_shot_graph(shot)->arena, kept, sizeof *shot->lights, err);
    for (size_t i = 0; shot->lights && i < kept; i++)
        shot->lights[i] = (pc_shot_light){scene->lights.items[order->entries.items[i].index], -1};
    shot->light_count = (uint32_t)kept;
    return shot->lights;
}

bool pc_lighting_plan(pc_shot *shot, pc_error *err) {
    (void)err;
    shot->block.light_count = (int32_t)shot->light_count;
    return true;
}

uint64_t pc_lighting_features(const pc_shot *shot, const pc_draw_item *item) {
    if (pc_key_is_unlit(item->key)) return 0;
    return pc_feature(PC_MESH_CONSTANT_HAS_ENVIRONMENT, shot->environment.texture)
           | pc_feature(PC_MESH_CONSTANT_HAS_LIGHTS, shot->light_count > 0);
}

void pc_lighting_bind(const pc_shot *shot, pc_draw *draw) {
    pc_lights_block block = {0};
    for (uint32_t i = 0; i < shot->light_count; i++)
        block.list[i] = pack(shot->lights[i].node, shot->lights[i].shadow, shot->eye.position);
    draw->uniforms[PC_MESH_BLOCK_LIGHTS] = pc_device_push_uniforms(shot->engine->device, &block, sizeof block);
}
