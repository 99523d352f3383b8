// A document, retold in the public types.
#include "image/bitmap.h"
#include "model/reader.h"

#include <petrichor/inspect.h>

static void add_counts(pc_geometry_counts *sum, pc_geometry_counts more) {
    sum->primitives += more.primitives;
    sum->vertices += more.vertices;
    sum->triangles += more.triangles;
    sum->lines += more.lines;
    sum->points += more.points;
}

static pc_geometry_counts count_geometry(const pc_geometry *geometry) {
    return (pc_geometry_counts){.primitives = 1,
                                .vertices = geometry->vertex_count,
                                .triangles =
                                    geometry->topology == PC_TOPOLOGY_TRIANGLES ? geometry->index_count / 3 : 0,
                                .lines = geometry->topology == PC_TOPOLOGY_LINES ? geometry->index_count / 2 : 0,
                                .points = geometry->topology == PC_TOPOLOGY_POINTS ? geometry->index_count : 0};
}

// Also gives the bounds of each, in its own space.
static pc_mesh_listing *list_meshes(pc_document *document, pc_bounds *bounds, pc_error *err) {
    pc_mesh_listing *meshes = pc_arena_allocate(&document->arena, document->meshes.count, sizeof *meshes, err);
    for (size_t i = 0; meshes && i < document->meshes.count; i++) {
        const pc_document_mesh *mesh = &document->meshes.items[i];
        meshes[i] = (pc_mesh_listing){.name = mesh->name,
                                      .joints = mesh->joints_needed,
                                      .target_count = mesh->target_count,
                                      .target_names = mesh->target_names};
        bounds[i] = pc_bounds_empty();
        for (uint32_t k = 0; k < mesh->primitive_count; k++) {
            const pc_document_primitive *part = &document->primitives.items[mesh->first_primitive + k];
            add_counts(&meshes[i].counts, count_geometry(&part->geometry));
            bounds[i] = pc_bounds_union(bounds[i], part->bounds ? *part->bounds : pc_geometry_bounds(&part->geometry));
        }
    }
    return meshes;
}

static pc_vec3 rest_position(const pc_document *document, const pc_mat4 *world, size_t node_index,
                             const pc_geometry *geometry, size_t vertex) {
    const pc_document_node *node = &document->nodes.items[node_index];
    const pc_vec3 *moves = geometry->displacements[PC_MORPH_POSITIONS];
    pc_vec3 position = geometry->positions[vertex], sum = {0, 0, 0};
    for (size_t i = 0; node->weights && moves && i < geometry->target_count; i++)
        position = pc_vec3_add(position, pc_vec3_scale(moves[i * geometry->vertex_count + vertex], node->weights[i]));
    float total = 0;
    for (size_t i = 0; node->skin != PC_NO_INDEX && i < 4 * (size_t)geometry->influence_sets; i++) {
        const pc_document_skin *skin = &document->skins.items[node->skin];
        const pc_influences *set = &geometry->influences[vertex * geometry->influence_sets + i / 4];
        uint32_t joint = set->joints[i % 4];
        pc_vec3 bound = skin->inverse_binds ? pc_mat4_point(&skin->inverse_binds[joint], position) : position;
        sum = pc_vec3_add(sum, pc_vec3_scale(pc_mat4_point(&world[skin->joints[joint]], bound), set->weights[i % 4]));
        total += set->weights[i % 4];
    }
    return total > 0 ? pc_vec3_scale(sum, 1 / total) : pc_mat4_point(&world[node_index], position);
}

static pc_bounds deformed_bounds(const pc_document *document, const pc_mat4 *world, size_t node) {
    const pc_document_mesh *mesh = &document->meshes.items[document->nodes.items[node].mesh];
    pc_bounds bounds = pc_bounds_empty();
    for (uint32_t k = 0; k < mesh->primitive_count; k++) {
        const pc_geometry *geometry = &document->primitives.items[mesh->first_primitive + k].geometry;
        for (size_t i = 0; i < geometry->vertex_count; i++)
            bounds = pc_bounds_with(bounds, rest_position(document, world, node, geometry, i));
    }
    return bounds;
}

static bool list_geometry(pc_document *document, pc_model_listing *out, pc_error *err) {
    pc_mat4 *world = pc_arena_allocate(&document->arena, document->nodes.count, sizeof *world, err);
    pc_bounds *bounds = pc_arena_allocate(&document->arena, document->meshes.count, sizeof *bounds, err);
    pc_mesh_listing *meshes = world && bounds ? list_meshes(document, bounds, err) : NULL;
    if (!meshes) return false;
    out->meshes = meshes;
    out->bounds = pc_bounds_empty();
    for (size_t i = 0; i < document->nodes.count; i++) {
        const pc_document_node *node = &document->nodes.items[i];
        pc_mat4 local = node->has_matrix ? node->matrix : pc_transform_matrix(node->transform);
        world[i] = node->parent == PC_NO_INDEX ? local : pc_mat4_multiply(&world[node->parent], &local);
    }
    for (size_t i = 0; i < document->nodes.count; i++) {
        const pc_document_node *node = &document->nodes.items[i];
        if (node->mesh == PC_NO_INDEX) continue;
        meshes[node->mesh].uses++;
        add_counts(&out->counts, meshes[node->mesh].counts);
        bool deforms = node->weights || node->skin != PC_NO_INDEX;
        out->bounds = pc_bounds_union(out->bounds, deforms ? deformed_bounds(document, world, i)
                                                           : pc_bounds_transform(bounds[node->mesh], &world[i]));
    }
    return true;
}

static bool list_materials(pc_document *document, pc_model_listing *out, pc_error *err) {
    pc_image_listing *images = pc_arena_allocate(&document->arena, out->image_count, sizeof *images, err);
    pc_material_listing *materials = pc_arena_allocate(&document->arena, out->material_count, sizeof *materials, err);
    if (!images || !materials) return false;
    for (uint32_t i = 0; i < out->image_count; i++) {
        const pc_document_image *image = &document->images.items[i];
        images[i] = (pc_image_listing){.name = image->name, .encoded_size = image->encoded.size};
        if (!pc_bitmap_measure(image->encoded, &images[i].width, &images[i].height, err)) return false;
    }
    for (uint32_t i = 0; i < out->material_count; i++) {
        const pc_document_material *material = &document->materials.items[i];
        const pc_image_listing *maps[PC_MAP_SLOTS];
        for (int slot = 0; slot < PC_MAP_SLOTS; slot++)
            maps[slot] = material->images[slot] == PC_NO_INDEX ? NULL : &images[material->images[slot]];
        materials[i] = (pc_material_listing){
            material->name,      material->desc,         maps[PC_MAP_BASE_COLOR], maps[PC_MAP_METALLIC_ROUGHNESS],
            maps[PC_MAP_NORMAL], maps[PC_MAP_OCCLUSION], maps[PC_MAP_EMISSIVE]};
    }
    out->images = images;
    out->materials = materials;
    return true;
}

static bool list_fixtures(pc_document *document, pc_model_listing *out, pc_error *err) {
    pc_camera_listing *cameras = pc_arena_allocate(&document->arena, out->node_count, sizeof *cameras, err);
    pc_light_listing *lights = pc_arena_allocate(&document->arena, out->node_count, sizeof *lights, err);
    if (!cameras || !lights) return false;
    for (uint32_t i = 0; i < out->node_count; i++) {
        const pc_document_node *node = &document->nodes.items[i];
        if (node->camera != PC_NO_INDEX) {
            const pc_document_camera *camera = &document->cameras.items[node->camera];
            pc_projection projection = camera->orthographic ? PC_PROJECTION_ORTHOGRAPHIC : PC_PROJECTION_PERSPECTIVE;
            cameras[out->camera_count++] =
                (pc_camera_listing){node->name, projection, camera->vertical_fov, camera->height};
        }
        if (node->light != PC_NO_INDEX)
            lights[out->light_count++] = (pc_light_listing){node->name, document->lights.items[node->light].desc};
    }
    out->cameras = cameras;
    out->lights = lights;
    return true;
}

static bool list_clips(pc_document *document, pc_model_listing *out, pc_error *err) {
    pc_clip_listing *clips = pc_arena_allocate(&document->arena, document->clips.count, sizeof *clips, err);
    for (; clips && out->clip_count < document->clips.count; out->clip_count++) {
        const pc_clip *clip = &document->clips.items[out->clip_count];
        clips[out->clip_count] = (pc_clip_listing){clip->name, pc_clip_duration(clip), clip->track_count};
    }
    out->clips = clips;
    return clips;
}

bool pc_model_inspect(pc_engine *engine, const char *path, const pc_load_options *options,
                      pc_listing_function *function, void *user, pc_error *err) {
    pc_document document;
    if (!pc_document_load(&engine->context, path, options, &document, err)) return false;
    pc_model_listing listing = {.format = document.format,
                                .node_count = (uint32_t)document.nodes.count,
                                .mesh_count = (uint32_t)document.meshes.count,
                                .material_count = (uint32_t)document.materials.count,
                                .image_count = (uint32_t)document.images.count,
                                .variant_count = (uint32_t)document.variants.count,
                                .variants = document.variants.items,
                                .omission_count = (uint32_t)document.omissions.count,
                                .omissions = document.omissions.items};
    bool ok = list_geometry(&document, &listing, err) && list_materials(&document, &listing, err)
              && list_fixtures(&document, &listing, err) && list_clips(&document, &listing, err);
    if (ok) function(user, &listing);
    pc_document_release(&document);
    return ok || pc_fail_within(err, "%s", path);
}
