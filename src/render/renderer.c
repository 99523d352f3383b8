#include "render/renderer.h"

#include "render/aids/aids.h"
#include "render/environment.h"

bool pc_renderer_create(pc_engine *engine, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    engine->renderer = pc_allocate(allocator, 1, sizeof(pc_renderer), err);
    if (!engine->renderer) return false;
    *engine->renderer = (pc_renderer){
        .environments = {.allocator = allocator, .kind = "environment", .item_size = sizeof(pc_environment_record)},
        .default_material = {.desc = pc_material_defaults()},
    };
    pc_picks_create(engine);
    return true;
}

void pc_renderer_destroy(pc_engine *engine) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_renderer *renderer = engine->renderer;
    if (!renderer) return;
    for (uint32_t slot = 0; slot < renderer->environments.slot_count; slot++) {
        const pc_environment_record *environment = pc_pool_at(&renderer->environments, slot);
        if (!environment) continue;
        pc_device_destroy_texture(engine->device, environment->cube);
        pc_device_destroy_texture(engine->device, environment->sharp);
    }
    pc_pool_release(&renderer->environments);
    pc_release(allocator, renderer->sorter.items.items);
    pc_order_release(allocator, &renderer->sorter.order);
    pc_order_release(allocator, &renderer->light_order);
    pc_lighting_release(engine);
    pc_shadow_maps_release(engine);
    pc_picks_destroy(engine);
    pc_stream_release(engine->device, &renderer->line_ends);
    pc_stream_release(engine->device, &renderer->streaks);
    pc_release(allocator, renderer->streak_list.items);
    pc_pose_store_release(engine, &renderer->poses);
    pc_release(allocator, renderer);
}
