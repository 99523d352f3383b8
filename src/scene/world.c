#include "scene/world.h"

#include "scene/bundle.h"
#include "scene/mesh.h"
#include "scene/model.h"
#include "scene/ray_trees.h"

bool pc_world_create(pc_engine *engine, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    engine->world = pc_allocate(allocator, 1, sizeof(pc_world), err);
    if (!engine->world) return false;
    *engine->world = (pc_world){
        .meshes = {.allocator = allocator, .kind = "mesh", .item_size = sizeof(pc_mesh_record)},
        .materials = {.allocator = allocator, .kind = "material", .item_size = sizeof(pc_material_record)},
        .nodes = {.allocator = allocator, .kind = "node", .item_size = sizeof(pc_node_record)},
        .scenes = {.allocator = allocator, .kind = "scene", .item_size = sizeof(pc_scene_record)},
        .models = {.allocator = allocator, .kind = "model", .item_size = sizeof(pc_model_record)},
        .bundles = {.allocator = allocator, .kind = "bundle", .item_size = sizeof(pc_bundle_code *)},
    };
    return true;
}

void pc_world_destroy(pc_engine *engine) {
    pc_world *world = engine->world;
    if (!world) return;
    for (uint32_t slot = 0; slot < world->scenes.slot_count; slot++) {
        const pc_scene_record *scene = pc_pool_at(&world->scenes, slot);
        if (scene) pc_scene_destroy(engine, scene->handle);
    }
    for (uint32_t slot = 0; slot < world->models.slot_count; slot++) {
        const pc_model_record *model = pc_pool_at(&world->models, slot);
        if (model) pc_model_destroy(engine, model->handle);
    }
    for (uint32_t slot = 0; slot < world->meshes.slot_count; slot++) {
        const pc_mesh_record *mesh = pc_pool_at(&world->meshes, slot);
        if (mesh) pc_mesh_destroy(engine, mesh->handle);
    }
    for (uint32_t slot = 0; slot < world->materials.slot_count; slot++) {
        pc_material_record *material = pc_pool_at(&world->materials, slot);
        if (material) pc_parameters_release(engine, material);
    }
    pc_bundles_release(engine);
    pc_ray_release_rest_trees(engine);
    pc_pool *pools[] = {&world->meshes, &world->materials, &world->nodes, &world->scenes, &world->models};
    for (size_t i = 0; i < PC_COUNT_OF(pools); i++) pc_pool_release(pools[i]);
    pc_release(&engine->context.allocator, world);
}
