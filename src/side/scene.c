#include "side/scene.h"

bool pc_sides_create(pc_engine *engine, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    engine->sides = pc_allocate(allocator, 1, sizeof(pc_sides), err);
    if (!engine->sides) return false;
    *engine->sides = (pc_sides){
        .scenes = {.allocator = allocator, .kind = "side-view scene", .item_size = sizeof(pc_side_record)},
        .elements = {.allocator = allocator, .kind = "element", .item_size = sizeof(pc_element_record)},
    };
    return true;
}

void pc_sides_destroy(pc_engine *engine) {
    pc_sides *sides = engine->sides;
    if (!sides) return;
    for (uint32_t slot = 0; slot < sides->scenes.slot_count; slot++) {
        const pc_side_record *scene = pc_pool_at(&sides->scenes, slot);
        if (scene) pc_side_destroy(engine, scene->handle);
    }
    pc_pool_release(&sides->scenes);
    pc_pool_release(&sides->elements);
    pc_outline_scratch_release(&engine->context.allocator, &sides->scratch);
    pc_release(&engine->context.allocator, sides);
}

pc_side_record *pc_side_find(const pc_engine *engine, pc_side side, pc_error *err) {
    return pc_pool_find(&engine->sides->scenes, side.slot, side.generation, err);
}

void pc_side_mark_changed(pc_side_record *scene) {
    scene->is_settled = scene->rain.is_primed = false;
    scene->changes++;
    scene->changed_for = scene->steps + 1;
}

bool pc_side_create(pc_engine *engine, const pc_side_desc *desc, pc_side *out, pc_error *err) {
    pc_side handle = *out = (pc_side){0};
    if (!pc_check_side(desc, err)) return false;
    pc_side_record *scene = pc_pool_add(&engine->sides->scenes, &handle.slot, &handle.generation, err);
    if (!scene) return false;
    scene->desc = *desc;
    *out = scene->handle = handle;
    return true;
}

void pc_side_destroy(pc_engine *engine, pc_side side) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_side_record *scene = pc_side_find(engine, side, NULL);
    if (!scene) return;
    while (scene->roots.first) pc_element_remove(engine, scene->roots.first);
    for (size_t i = 0; i < PC_ELEMENT_LISTS; i++) pc_release(allocator, pc_side_list(scene, i)->items);
    pc_shadows_release(engine, scene);
    pc_basins_release(engine, scene);
    pc_bodies_release(engine, scene);
    pc_side_particles_release(engine, scene);
    pc_release(allocator, scene->events.items);
    pc_meter_release(engine, &scene->meter);
    pc_catchers_release(allocator, &scene->catchers);
    pc_side_rain_release(allocator, &scene->rain);
    pc_splashes_release(allocator, &scene->game_splashes);
    pc_pool_remove(&engine->sides->scenes, side.slot);
}

bool pc_side_get(pc_engine *engine, pc_side side, pc_side_desc *out, pc_error *err) {
    const pc_side_record *scene = pc_side_find(engine, side, err);
    *out = scene ? scene->desc : pc_side_defaults();
    return scene;
}

bool pc_side_set(pc_engine *engine, pc_side side, const pc_side_desc *desc, pc_error *err) {
    pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene || !pc_check_side(desc, err)) return false;
    scene->lists_are_stale |= desc->ground.present != scene->desc.ground.present; // It decides what lies flat.
    scene->desc = *desc;
    pc_side_mark_changed(scene);
    return true;
}

bool pc_side_settle(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    if (scene->is_settled) return true;
    pc_side_pose(scene);
    if (!pc_catchers_gather(&engine->context.allocator, scene, err)) return false;
    pc_side_settle_wetness(scene);
    scene->is_settled = true;
    return true;
}

bool pc_side_step(pc_engine *engine, pc_side side, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene) return false;
    scene->events.count = 0;
    if (!pc_bodies_step(engine, scene, err) || !pc_side_settle(engine, scene, err)
        || !pc_side_prime_rain(allocator, scene, err) || !pc_side_step_rain(allocator, scene, err)
        || !pc_basins_step(engine, scene, err) || !pc_side_particles_step(engine, scene, err))
        return false;
    pc_splashes_step(&scene->game_splashes);
    pc_side_step_wetness(scene);
    scene->camera_before = scene->steps ? scene->camera_latest : scene->desc.camera;
    scene->camera_latest = scene->desc.camera;
    scene->steps++;
    return true;
}

bool pc_side_steps(pc_engine *engine, pc_side side, uint64_t *out, pc_error *err) {
    const pc_side_record *scene = pc_side_find(engine, side, err);
    *out = scene ? scene->steps : 0;
    return scene;
}

bool pc_side_report(pc_engine *engine, pc_side_record *scene, const pc_side_event *event, pc_error *err) {
    return pc_array_push(&engine->context.allocator, &scene->events, *event, err);
}

bool pc_side_events(pc_engine *engine, pc_side side, const pc_side_event **out, uint32_t *count, pc_error *err) {
    const pc_side_record *scene = pc_side_find(engine, side, err);
    *out = scene ? scene->events.items : NULL;
    *count = scene ? (uint32_t)scene->events.count : 0;
    return scene;
}
