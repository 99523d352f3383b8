// Making a kind of plant, and asking where they stand.
#include "land/plants/plants.h"

#include "land/plants/fields.h"

pc_plants_desc pc_plants_defaults(void) {
    return (pc_plants_desc){
        .stamp = PC_STAMP,
        .scatter = {.density = 0.01f,
                    .max_slope = 40 * PC_PI / 180,
                    .min_height = -PC_FAR,
                    .max_height = PC_FAR,
                    .patch_size = 50,
                    .min_scale = 0.8f,
                    .max_scale = 1.2f},
        .impostor = {.layout = PC_IMPOSTOR_HEMI_OCTAHEDRAL, .views = 8, .cell_size = 128},
        .flexibility = 1,
        .underside = {1.9f, 1.7f, 2.2f},
        .roundness = 0.7f,
        .inner_shade = 0.55f,
        .translucency = 0.4f,
        .variation = 0.2f,
    };
}

static bool check_desc(const pc_plants_desc *desc, pc_error *err) {
    const pc_scatter *scatter = &desc->scatter;
    if (!pc_check_stamp(desc->stamp, "plants", err) || !pc_fields_check(&pc_plants_fields, desc, "plants", err))
        return false;
    if (desc->part_count && !desc->parts)
        return pc_fail(err, PC_ERROR_ARGUMENT, "plants count %u parts but have none", desc->part_count);
    if ((desc->form == PC_PLANT_MESHES) != (desc->part_count || desc->model.generation))
        return pc_fail(err, PC_ERROR_ARGUMENT, "plants %s",
                       desc->form == PC_PLANT_MESHES ? "made of meshes need a model or parts"
                                                     : "made of cards or blades take no model and no parts");
    return scatter->min_scale <= scatter->max_scale
           || pc_fail(err, PC_ERROR_ARGUMENT, "plants scatter.min_scale is %g; it must be at most max_scale, %g",
                      scatter->min_scale, scatter->max_scale);
}

static void destroy(pc_engine *engine, pc_drawable *self) {
    pc_plant_kind *kind = (pc_plant_kind *)self;
    const pc_allocator *allocator = &engine->context.allocator;
    pc_chunks_release(engine, kind);
    pc_record_buffers_release(engine, &kind->near_buffers);
    for (size_t i = 0; i < PC_COUNT_OF(kind->own_meshes); i++) pc_mesh_destroy(engine, kind->own_meshes[i]);
    pc_material_destroy(engine, kind->own_material);
    pc_mesh_destroy(engine, kind->card.part.mesh);
    pc_material_destroy(engine, kind->card.part.material);
    pc_texture_destroy(engine, kind->card.albedo);
    pc_texture_destroy(engine, kind->card.relief);
    pc_order_release(allocator, &kind->order);
    void *const blocks[] = {kind->parts.items,  kind->shares,     kind->places, kind->scattered.items,
                            kind->ranked.items, kind->near.items, kind};
    for (size_t i = 0; i < PC_COUNT_OF(blocks); i++) pc_release(allocator, blocks[i]);
}

static bool build(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    const float cover_range = 90, tree_range = 4000;
    if (!pc_plant_take_parts(engine, kind, err)) return false;
    if (kind->desc.range == 0) kind->desc.range = pc_plant_is_tree(kind) ? tree_range : cover_range;
    if (!pc_scatter_prepare(engine, kind, err) || !pc_chunks_prepare(engine, kind, err)
        || (kind->desc.impostor.enabled && !pc_plant_make_cards(engine, kind, err)))
        return false;
    kind->drawable.bounds = pc_plant_reach(kind, kind->area);
    return true;
}

bool pc_plants_create(pc_engine *engine, pc_scene scene, const pc_plants_desc *desc, pc_node *out, pc_error *err) {
    *out = (pc_node){0};
    if (!pc_scene_find(engine, scene, err) || !check_desc(desc, err)) return false;
    pc_plant_kind *kind = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof *kind, err);
    if (!kind) return false;
    kind->drawable = (pc_drawable){&pc_plant_drawable, .destroy = destroy};
    kind->desc = *desc;
    pc_node_desc node = pc_node_defaults();
    node.parent = desc->terrain;
    if (!build(engine, kind, err) || !pc_node_create(engine, scene, &node, out, err)) {
        destroy(engine, &kind->drawable);
        return false;
    }
    kind->node = pc_node_lookup(engine, *out, NULL);
    kind->drawable.lets_rain_through = true; // It drips from a crown.
    pc_node_set_drawable(kind->node, &kind->drawable);
    return true;
}

static void note_found(const pc_plant_records *records, pc_vec2 low, pc_vec2 high, pc_plant *found, size_t capacity,
                       size_t *count) {
    for (size_t i = 0; i < records->count; i++) {
        const pc_vec4 place = records->items[i].place;
        if (place.x < low.x || place.x >= high.x || place.z < low.y || place.z >= high.y) continue;
        float yaw = 2 * PC_PI * (float)records->items[i].traits[PC_TRAIT_YAW] / UINT16_MAX;
        if (*count < capacity) found[*count] = (pc_plant){{place.x, place.y, place.z}, place.w, yaw};
        ++*count;
    }
}

bool pc_plants_find(pc_engine *engine, pc_node plants, pc_vec2 low, pc_vec2 high, pc_plant *found, size_t capacity,
                    size_t *count, pc_error *err) {
    *count = 0;
    const pc_node_record *node = pc_node_lookup(engine, plants, err);
    if (!node) return false;
    if (!node->drawable || node->drawable->kind != &pc_plant_drawable)
        return pc_fail(err, PC_ERROR_ARGUMENT, "node %u has no plants", plants.slot);
    if (isnan(low.x + high.x) || isnan(low.y + high.y) || (capacity && !found))
        return pc_fail(err, PC_ERROR_ARGUMENT, "a search for plants needs finite corners, and room for its capacity");
    pc_plant_kind *kind = (pc_plant_kind *)node->drawable;
    if (!pc_plant_follow_ground(engine, kind)) return true;
    const pc_sites all = pc_sites_between(kind, low, high);
    // Row by row, so that the scratch stays small.
    int64_t rows = kind->places ? all.end_z - all.first_z : 1;
    for (int64_t z = all.first_z; z < all.end_z; z += rows) {
        if (!pc_scatter_sites(engine, kind, (pc_sites){all.first_x, z, all.end_x, z + rows}, err)) return false;
        note_found(&kind->scattered, low, high, found, capacity, count);
    }
    return true;
}
