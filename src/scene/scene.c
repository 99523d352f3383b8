#include "scene/scene.h"

#include "scene/world.h"

pc_scene_record *pc_scene_find(const pc_engine *engine, pc_scene scene, pc_error *err) {
    return pc_pool_find(&engine->world->scenes, scene.slot, scene.generation, err);
}

bool pc_scene_create(pc_engine *engine, pc_scene *out, pc_error *err) {
    pc_scene handle = *out = (pc_scene){0};
    pc_scene_record *scene = pc_pool_add(&engine->world->scenes, &handle.slot, &handle.generation, err);
    if (!scene) return false;
    scene->weather = pc_weather_defaults();
    scene->climate.slant = (pc_vec3){0, -1, 0};
    scene->root = pc_node_add(engine, scene, NULL, "", err);
    if (!scene->root) {
        pc_scene_destroy(engine, handle);
        return false;
    }
    *out = scene->handle = handle;
    return true;
}

bool pc_scene_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_scene *out, pc_error *err) {
    if (!pc_scene_create(engine, out, err)) return false;
    pc_model *model = &pc_scene_find(engine, *out, NULL)->model;
    pc_node root;
    if (pc_model_load(engine, path, options, model, err)) {
        if (pc_model_place(engine, *model, *out, &root, err)) return true;
        pc_error_prefix(err, "%s", path);
    }
    pc_scene_destroy(engine, *out);
    *out = (pc_scene){0};
    return false;
}

void pc_scene_destroy(pc_engine *engine, pc_scene scene) {
    pc_scene_record *record = pc_scene_find(engine, scene, NULL);
    if (!record) return;
    if (record->root) pc_node_remove(engine, record->root);
    pc_model_destroy(engine, record->model);
    pc_scene_release_drivers(engine, record);
    pc_meter_release(engine, &record->meter);
    pc_release(&engine->context.allocator, record->lines.items);
    pc_bvh_release(&engine->context.allocator, &record->bvh);
    pc_release(&engine->context.allocator, record->lights.items);
    pc_release(&engine->context.allocator, record->moved_skins.items);
    pc_release(&engine->context.allocator, record->deformed.items);
    pc_pool_remove(&engine->world->scenes, scene.slot);
}

bool pc_scene_root(pc_engine *engine, pc_scene scene, pc_node *out, pc_error *err) {
    const pc_scene_record *record = pc_scene_find(engine, scene, err);
    *out = record ? record->root->handle : (pc_node){0};
    return record;
}

bool pc_scene_bounds(pc_engine *engine, pc_scene scene, pc_bounds *out, pc_error *err) {
    pc_scene_record *record = pc_scene_find(engine, scene, err);
    bool ok = record && pc_scene_update(engine, record, err);
    *out = ok ? pc_bvh_bounds(&record->bvh) : pc_bounds_empty();
    return ok;
}

bool pc_scene_camera(pc_engine *engine, pc_scene scene, uint32_t index, pc_node *out, pc_error *err) {
    *out = (pc_node){0};
    const pc_scene_record *record = pc_scene_find(engine, scene, err);
    if (!record) return false;
    uint32_t count = 0;
    for (const pc_node_record *node = record->root; node; node = pc_node_walk(record->root, node, true)) {
        if (!node->camera || count++ != index) continue;
        *out = node->handle;
        return true;
    }
    return pc_fail(err, PC_ERROR_ARGUMENT, "there is no camera %u; the scene has %u", index, count);
}
