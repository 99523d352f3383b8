// From a document to meshes, materials and a plan of nodes, and from that plan to nodes in a scene.
#include "scene/model.h"

#include "scene/scene.h"
#include "scene/world.h"

#include <string.h>

typedef struct pc_model_node {
    pc_document_node source;
    uint32_t first_part, part_count;
    const pc_light_desc *light;
    const pc_camera_desc *camera;
} model_node;

static pc_model_record *find_model(const pc_engine *engine, pc_model model, pc_error *err) {
    return pc_pool_find(&engine->world->models, model.slot, model.generation, err);
}

static bool allocate_arrays(pc_model_record *model, const pc_document *document, pc_error *err) {
    pc_arena *arena = &model->arena;
    model->textures = pc_arena_allocate_zeroed(arena, 2 * document->images.count, sizeof(pc_texture), err);
    model->materials = pc_arena_allocate_zeroed(arena, document->materials.count, sizeof(pc_material), err);
    model->parts = pc_arena_allocate_zeroed(arena, document->primitives.count, sizeof(pc_part), err);
    model->nodes = pc_arena_allocate_zeroed(arena, document->nodes.count, sizeof(model_node), err);
    if (!model->textures || !model->materials || !model->parts || !model->nodes) return false;
    model->texture_count = 2 * document->images.count;
    model->material_count = document->materials.count;
    model->part_count = document->primitives.count;
    model->node_count = document->nodes.count;
    return true;
}

static bool make_materials(pc_engine *engine, pc_model_record *model, const pc_document *document, pc_error *err) {
    for (size_t i = 0; i < model->material_count; i++) {
        pc_document_material source = document->materials.items[i];
        for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++)
            if (source.images[slot] != PC_NO_INDEX)
                pc_material_map(&source.desc, slot)->texture =
                    model->textures[pc_model_texture_index(source.images[slot], slot)];
        // glTF pairs an emissive map with a factor of 1, which without the map would turn the whole surface white.
        if (source.images[PC_MAP_EMISSIVE] != PC_NO_INDEX && !source.desc.emissive_map.texture.generation)
            source.desc.emissive = (pc_rgb){0, 0, 0};
        if (!pc_material_create(engine, &source.desc, &model->materials[i], err))
            return pc_fail_within(err, "material %zu", i);
    }
    return true;
}

// Each primitive's arrays are freed as soon as the device has them.
static bool make_parts(pc_engine *engine, pc_model_record *model, pc_document *document, pc_error *err) {
    for (size_t i = 0; i < model->part_count; i++) {
        pc_geometry *geometry = &document->primitives.items[i].geometry;
        const pc_mesh_desc desc = {
            .stamp = PC_STAMP,
            .topology = geometry->topology,
            .vertex_count = geometry->vertex_count,
            .positions = geometry->positions,
            .normals = geometry->normals,
            .tangents = geometry->tangents,
            .uvs = {geometry->uvs[0], geometry->uvs[1]},
            .colors = geometry->colors,
            .index_count = geometry->index_count,
            .indices = geometry->indices,
        };
        if (!pc_mesh_create(engine, &desc, &model->parts[i].mesh, err)) return pc_fail_within(err, "primitive %zu", i);
        model->parts[i].material = model->materials[document->primitives.items[i].material];
        pc_geometry_release(&engine->context.allocator, geometry);
        *geometry = (pc_geometry){0};
    }
    return true;
}

static pc_camera_desc camera_from(const pc_document_camera *source) {
    pc_camera_desc camera = pc_camera_defaults();
    if (source->orthographic) {
        camera.projection = PC_PROJECTION_ORTHOGRAPHIC;
        camera.height = source->height;
    } else {
        camera.vertical_fov = source->vertical_fov;
    }
    camera.fit_depth = false;
    camera.near_distance = source->near;
    camera.far_distance = source->far;
    return camera;
}

static bool plan_nodes(pc_model_record *model, const pc_document *document, pc_error *err) {
    pc_light_desc *lights = pc_arena_allocate(&model->arena, document->lights.count, sizeof *lights, err);
    pc_camera_desc *cameras = pc_arena_allocate(&model->arena, document->cameras.count, sizeof *cameras, err);
    if (!lights || !cameras) return false;
    for (size_t i = 0; i < document->lights.count; i++) lights[i] = document->lights.items[i].desc;
    for (size_t i = 0; i < document->cameras.count; i++) cameras[i] = camera_from(&document->cameras.items[i]);
    for (size_t i = 0; i < model->node_count; i++) {
        model_node *node = &model->nodes[i];
        const pc_document_node *source = &document->nodes.items[i];
        node->source = *source;
        node->source.name = pc_arena_copy_text(&model->arena, source->name, strlen(source->name), err);
        if (!node->source.name) return false;
        if (source->light != PC_NO_INDEX) node->light = &lights[source->light];
        if (source->camera != PC_NO_INDEX) node->camera = &cameras[source->camera];
        if (source->mesh == PC_NO_INDEX) continue;
        node->first_part = document->meshes.items[source->mesh].first_primitive;
        node->part_count = document->meshes.items[source->mesh].primitive_count;
    }
    return true;
}

bool pc_model_load(pc_engine *engine, const char *path, pc_model *out, pc_error *err) {
    pc_model handle = *out = (pc_model){0};
    pc_document document;
    if (!pc_document_load(&engine->context, path, &document, err)) return false;
    for (size_t i = 0; i < document.omissions.count; i++)
        pc_warn(&engine->context.warnings, "%s: %s", path, document.omissions.items[i]);

    pc_model_record *model = pc_pool_add(&engine->world->models, &handle.slot, &handle.generation, err);
    if (model) *model = (pc_model_record){.handle = handle, .arena = {.allocator = &engine->context.allocator}};
    bool ok = model && allocate_arrays(model, &document, err)
              && pc_model_upload_textures(engine, path, &document, model->textures, err)
              && make_materials(engine, model, &document, err) && make_parts(engine, model, &document, err)
              && plan_nodes(model, &document, err);
    pc_document_release(&document);
    if (!ok) {
        pc_model_destroy(engine, handle);
        return pc_fail_within(err, "%s", path);
    }
    *out = handle;
    return true;
}

static bool fill_node(pc_engine *engine, const pc_model_record *model, const model_node *plan, pc_node node,
                      pc_error *err) {
    const pc_document_node *source = &plan->source;
    return (source->has_matrix ? pc_node_set_matrix(engine, node, &source->matrix, err)
                               : pc_node_set_transform(engine, node, source->transform, err))
           && pc_node_set_parts(engine, node, model->parts + plan->first_part, plan->part_count, err)
           && pc_node_set_light(engine, node, plan->light, err) && pc_node_set_camera(engine, node, plan->camera, err);
}

static bool copy_nodes(pc_engine *engine, const pc_model_record *model, pc_node_record *root, pc_error *err) {
    pc_node_record **copies = pc_allocate(&engine->context.allocator, model->node_count, sizeof(pc_node_record *), err);
    bool ok = copies;
    for (size_t i = 0; ok && i < model->node_count; i++) {
        const pc_document_node *source = &model->nodes[i].source;
        pc_node_record *parent = source->parent == PC_NO_INDEX ? root : copies[source->parent];
        copies[i] = pc_node_add(engine, root->scene, parent, source->name, err);
        if (!copies[i] || !fill_node(engine, model, &model->nodes[i], copies[i]->handle, err))
            ok = pc_fail_within(err, "node \"%s\"", source->name);
    }
    pc_release(&engine->context.allocator, copies);
    return ok;
}

// Forgets destroyed copies whenever the list fills, so that placing and destroying for ever does not grow it.
static bool make_room_for_root(pc_engine *engine, pc_model_record *model, pc_error *err) {
    if (model->roots.count < model->roots.capacity) return true;
    size_t kept = 0;
    for (size_t i = 0; i < model->roots.count; i++)
        if (pc_node_lookup(engine, model->roots.items[i], NULL)) model->roots.items[kept++] = model->roots.items[i];
    model->roots.count = kept;
    return pc_array_reserve(&engine->context.allocator, &model->roots, 2 * kept + 1, err);
}

bool pc_model_place(pc_engine *engine, pc_model model, pc_scene scene, pc_node *root, pc_error *err) {
    *root = (pc_node){0};
    pc_model_record *record = find_model(engine, model, err);
    pc_scene_record *owner = record ? pc_scene_find(engine, scene, err) : NULL;
    if (!owner || !make_room_for_root(engine, record, err)) return false;
    pc_node_record *top = pc_node_add(engine, owner, owner->root, "", err);
    if (!top) return false;
    if (!copy_nodes(engine, record, top, err)) {
        pc_node_remove(engine, top);
        return false;
    }
    *root = record->roots.items[record->roots.count++] = top->handle;
    return true;
}

void pc_model_destroy(pc_engine *engine, pc_model model) {
    pc_model_record *record = find_model(engine, model, NULL);
    if (!record) return;
    for (size_t i = 0; i < record->roots.count; i++) pc_node_destroy(engine, record->roots.items[i]);
    for (size_t i = 0; i < record->part_count; i++) pc_mesh_destroy(engine, record->parts[i].mesh);
    for (size_t i = 0; i < record->material_count; i++) pc_material_destroy(engine, record->materials[i]);
    for (size_t i = 0; i < record->texture_count; i++) pc_texture_destroy(engine, record->textures[i]);
    pc_release(&engine->context.allocator, record->roots.items);
    pc_arena_release(&record->arena);
    pc_pool_remove(&engine->world->models, model.slot);
}

void pc_node_release_copy(pc_engine *engine, pc_node_record *node) { (void)engine, (void)node; }
