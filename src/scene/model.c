// From a document to meshes, materials, a rig and a plan of nodes.
#include "scene/model.h"

#include "frame/texture.h"
#include "model/textures.h"
#include "scene/mesh.h"
#include "scene/scene.h"
#include "scene/world.h"

#include <string.h>

pc_model_record *pc_model_find(const pc_engine *engine, pc_model model, pc_error *err) {
    return pc_pool_find(&engine->world->models, model.slot, model.generation, err);
}

static bool allocate_arrays(pc_model_record *model, const pc_document *document, pc_error *err) {
    pc_arena *arena = &model->arena;
    model->textures = pc_arena_allocate_zeroed(arena, pc_texture_place_count(document), sizeof(pc_texture), err);
    model->materials = pc_arena_allocate_zeroed(arena, document->materials.count, sizeof(pc_material), err);
    model->parts = pc_arena_allocate_zeroed(arena, document->primitives.count, sizeof(pc_part), err);
    model->nodes = pc_arena_allocate_zeroed(arena, document->nodes.count, sizeof(pc_model_node), err);
    if (!model->textures || !model->materials || !model->parts || !model->nodes) return false;
    model->texture_count = pc_texture_place_count(document);
    model->material_count = document->materials.count;
    model->part_count = document->primitives.count;
    model->node_count = document->nodes.count;
    return true;
}

typedef struct uploading {
    pc_engine *engine;
    pc_texture *textures;
} uploading;

static bool upload_texture(void *user, size_t place, const char *name, pc_bitmap *bitmap, pc_error *err) {
    (void)name;
    const uploading *self = user;
    return pc_texture_from_bitmap(self->engine, bitmap, &self->textures[place], err);
}

static pc_texture texture_at(const void *textures, size_t place) { return ((const pc_texture *)textures)[place]; }

static bool make_materials(pc_engine *engine, pc_model_record *model, pc_document *document, pc_error *err) {
    if (!pc_document_make_textures(document, engine->context.workers,
                                   pc_device_capabilities(engine->device)->block_families, upload_texture,
                                   &(uploading){engine, model->textures}, err))
        return false;
    for (size_t i = 0; i < model->material_count; i++) {
        const pc_material_desc desc =
            pc_material_with_textures(&document->materials.items[i], texture_at, model->textures);
        if (!pc_material_create(engine, &desc, &model->materials[i], err))
            return pc_fail_within(err, "material %zu", i);
    }
    return true;
}

static bool lends_geometry(const pc_document *document) {
    return document->pack.bytes.data && pc_file_lasts(&document->pack);
}

static const pc_morph_target *list_targets(pc_document *document, const pc_document_mesh *mesh,
                                           const pc_geometry *geometry, pc_error *err) {
    pc_morph_target *targets = pc_arena_allocate(&document->arena, geometry->target_count, sizeof *targets, err);
    for (size_t i = 0; targets && i < geometry->target_count; i++) {
        const pc_vec3 *moves[PC_MORPH_KINDS];
        for (int kind = 0; kind < PC_MORPH_KINDS; kind++)
            moves[kind] =
                geometry->displacements[kind] ? geometry->displacements[kind] + i * geometry->vertex_count : NULL;
        targets[i] = (pc_morph_target){mesh->target_names[i], moves[PC_MORPH_POSITIONS], moves[PC_MORPH_NORMALS],
                                       moves[PC_MORPH_TANGENTS], mesh->weights ? mesh->weights[i] : 0};
    }
    return targets;
}

// A primitive's arrays are freed as soon as the device has them.
static bool make_part(pc_engine *engine, pc_model_record *model, pc_document *document, const pc_document_mesh *mesh,
                      uint32_t index, pc_error *err) {
    pc_geometry *geometry = &document->primitives.items[index].geometry;
    pc_mesh_desc desc = pc_geometry_as_mesh(geometry);
    desc.target_count = geometry->target_count;
    desc.targets = list_targets(document, mesh, geometry, err);
    if (!desc.targets || !pc_mesh_make(engine, &desc, lends_geometry(document), &model->parts[index].mesh, err))
        return pc_fail_within(err, "primitive %u", index);
    model->parts[index].material = model->materials[document->primitives.items[index].material];
    pc_document_drop_geometry(document, index);
    return true;
}

static bool make_parts(pc_engine *engine, pc_model_record *model, pc_document *document, pc_error *err) {
    for (size_t i = 0; i < document->meshes.count; i++) {
        const pc_document_mesh *mesh = &document->meshes.items[i];
        for (uint32_t k = 0; k < mesh->primitive_count; k++)
            if (!make_part(engine, model, document, mesh, mesh->first_primitive + k, err)) return false;
    }
    return true;
}

// A copy in the model's arena, or NULL if there is nothing to copy or `*ok` is or becomes false.
static void *keep(pc_model_record *model, const void *items, size_t count, size_t size, bool *ok, pc_error *err) {
    if (!items || !*ok) return NULL;
    void *copy = pc_arena_allocate(&model->arena, count, size, err);
    *ok = copy != NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static bool plan_deformation(pc_model_record *model, const pc_document *document, pc_error *err) {
    bool ok = true;
    model->skins = keep(model, document->skins.items, document->skins.count, sizeof *model->skins, &ok, err);
    for (size_t i = 0; model->skins && i < document->skins.count; i++) {
        pc_document_skin *skin = &model->skins[i];
        skin->joints = keep(model, skin->joints, skin->joint_count, sizeof *skin->joints, &ok, err);
        skin->inverse_binds = keep(model, skin->inverse_binds, skin->joint_count, sizeof(pc_mat4), &ok, err);
    }
    for (pc_model_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        node->weight_count = pc_document_weight_count(document, &node->source);
        node->source.weights = keep(model, node->source.weights, node->weight_count, sizeof(float), &ok, err);
    }
    return ok;
}

static bool make_rig(pc_engine *engine, pc_model_record *model, const pc_clip *clips, size_t clip_count,
                     pc_error *err) {
    pc_joint *joints = pc_allocate(&engine->context.allocator, model->node_count, sizeof *joints, err);
    if (!joints) return false;
    for (size_t i = 0; i < model->node_count; i++) {
        const pc_document_node *node = &model->nodes[i].source;
        joints[i] = (pc_joint){node->name, node->parent, node->transform, model->nodes[i].weight_count, node->weights};
    }
    const pc_rig_desc desc = {PC_STAMP, joints, (uint32_t)model->node_count, clips, (uint32_t)clip_count};
    bool ok = pc_rig_create(engine, &desc, &model->rig, err);
    pc_release(&engine->context.allocator, joints);
    return ok;
}

bool pc_model_rig(pc_engine *engine, pc_model model, pc_rig *out, pc_error *err) {
    pc_model_record *record = pc_model_find(engine, model, err);
    bool ok = record && (record->rig.generation || make_rig(engine, record, NULL, 0, err));
    *out = ok ? record->rig : (pc_rig){0};
    return ok;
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
        pc_model_node *node = &model->nodes[i];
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

static bool plan_variants(pc_model_record *model, const pc_document *document, pc_error *err) {
    bool ok = true;
    model->variant_count = document->variants.count;
    model->variants = keep(model, document->variants.items, model->variant_count, sizeof *model->variants, &ok, err);
    if (!model->variants) return ok;
    for (size_t i = 0; i < model->variant_count; i++)
        model->variants[i] = keep(model, model->variants[i], strlen(model->variants[i]) + 1, 1, &ok, err);
    model->variant_materials =
        pc_arena_allocate(&model->arena, model->part_count, sizeof *model->variant_materials, err);
    for (size_t i = 0; model->variant_materials && i < model->part_count; i++)
        model->variant_materials[i] = keep(model, document->primitives.items[i].variant_materials, model->variant_count,
                                           sizeof(uint32_t), &ok, err);
    return ok && model->variant_materials;
}

static bool build(pc_engine *engine, pc_model_record *model, pc_document *document, pc_error *err) {
    return allocate_arrays(model, document, err) && make_materials(engine, model, document, err)
           && make_parts(engine, model, document, err) && plan_nodes(model, document, err)
           && plan_deformation(model, document, err) && plan_variants(model, document, err)
           && (!document->clips.count || make_rig(engine, model, document->clips.items, document->clips.count, err));
}

bool pc_model_from_document(pc_engine *engine, const char *path, pc_document *document, pc_model *out, pc_error *err) {
    pc_model handle = {0};
    pc_model_record *model = pc_pool_add(&engine->world->models, &handle.slot, &handle.generation, err);
    if (model) *model = (pc_model_record){.handle = handle, .arena = {.allocator = &engine->context.allocator}};
    bool ok = model && build(engine, model, document, err);
    for (size_t i = 0; i < document->omissions.count; i++)
        pc_warn(&engine->context.warnings, "%s: %s", path, document->omissions.items[i]);
    if (!ok) pc_model_destroy(engine, handle);
    if (ok && lends_geometry(document)) {
        model->pack = document->pack; // All the geometry has been dropped, so the document has no more need of it.
        document->pack = (pc_file){0};
    }
    pc_document_release(document);
    *out = ok ? handle : (pc_model){0};
    return ok || pc_fail_within(err, "%s", path);
}

bool pc_model_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_model *out, pc_error *err) {
    pc_document document;
    *out = (pc_model){0};
    return pc_document_load(&engine->context, path, options, &document, err)
           && pc_model_from_document(engine, path, &document, out, err);
}

void pc_model_destroy(pc_engine *engine, pc_model model) {
    pc_model_record *record = pc_model_find(engine, model, NULL);
    if (!record) return;
    for (size_t i = 0; i < record->roots.count; i++) pc_node_destroy(engine, record->roots.items[i]);
    pc_rig_destroy(engine, record->rig);
    for (size_t i = 0; i < record->part_count; i++) pc_mesh_destroy(engine, record->parts[i].mesh);
    for (size_t i = 0; i < record->material_count; i++) pc_material_destroy(engine, record->materials[i]);
    for (size_t i = 0; i < record->texture_count; i++) pc_texture_destroy(engine, record->textures[i]);
    pc_release(&engine->context.allocator, record->roots.items);
    pc_file_close(&record->pack);
    pc_arena_release(&record->arena);
    pc_pool_remove(&engine->world->models, model.slot);
}
