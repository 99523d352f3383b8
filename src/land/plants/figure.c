// What one plant is made of, and its measures.
#include "land/plants/plants.h"

#include <petrichor/detail.h>

static bool add_part(pc_engine *engine, pc_plant_kind *kind, pc_part part, pc_mat4 to_plant, pc_error *err) {
    const pc_mesh_record *mesh = pc_mesh_find(engine, part.mesh, err);
    if (!mesh || (part.material.generation && !pc_material_find(engine, part.material, err)))
        return pc_fail_within(err, "plant part %zu", kind->parts.count);
    const pc_plant_part added = {part, to_plant, false};
    return mesh->topology != PC_TOPOLOGY_TRIANGLES
           || pc_array_push(&engine->context.allocator, &kind->parts, added, err);
}

static bool add_model(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    pc_scene scene = {0};
    pc_node root;
    bool ok = pc_scene_create(engine, &scene, err) && pc_model_place(engine, kind->desc.model, scene, &root, err);
    pc_node_record *top = ok ? pc_node_lookup(engine, root, NULL) : NULL;
    for (pc_node_record *node = top; ok && node; node = pc_node_walk(top, node, true)) {
        pc_node_refresh(node);
        for (uint32_t i = 0; ok && i < node->part_count; i++)
            ok = add_part(engine, kind, node->parts[i], node->world, err);
    }
    pc_scene_destroy(engine, scene);
    return ok;
}

// ---- Cards and blades

enum { CROSSED_CARDS = 3, MAX_VERTICES = 4 * CROSSED_CARDS };

typedef struct sketch {
    pc_vec3 positions[MAX_VERTICES], normals[MAX_VERTICES];
    pc_vec2 uvs[MAX_VERTICES];
    uint32_t count;
} sketch;

static bool mesh_from(pc_engine *engine, const sketch *from, const uint32_t *indices, uint32_t index_count,
                      pc_mesh *out, pc_error *err) {
    pc_mesh_desc desc = pc_mesh_defaults();
    desc.vertex_count = from->count;
    desc.positions = from->positions;
    desc.normals = from->normals;
    desc.uvs[0] = from->uvs;
    desc.index_count = index_count;
    desc.indices = indices;
    return pc_mesh_create(engine, &desc, out, err);
}

static bool make_cards(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7, 8, 9, 10, 10, 9, 11};
    sketch cards = {.count = MAX_VERTICES};
    for (uint32_t i = 0; i < cards.count; i++) {
        uint32_t card = i / 4;
        float angle = PC_PI * (float)card / CROSSED_CARDS, right = (float)(i & 1), up = (float)(i >> 1 & 1);
        float along = (right - 0.5f) * kind->desc.width;
        cards.positions[i] = (pc_vec3){along * pc_cos(angle), up * kind->desc.height, -along * pc_sin(angle)};
        cards.normals[i] = (pc_vec3){pc_sin(angle), 0, pc_cos(angle)};
        cards.uvs[i] = (pc_vec2){right, 1 - up};
    }
    return mesh_from(engine, &cards, indices, PC_COUNT_OF(indices), &kind->own_meshes[0], err);
}

// It arches towards +Z, by a share of its height.
static const float ARCH = 0.3f;

static void add_blade_vertex(sketch *blade, const pc_plants_desc *desc, float side, float up) {
    blade->positions[blade->count] =
        (pc_vec3){side * desc->width / 2, up * desc->height, ARCH * up * up * desc->height};
    blade->normals[blade->count] = pc_vec3_normalize_or((pc_vec3){0, -2 * ARCH * up, 1}, (pc_vec3){0, 0, 1});
    blade->uvs[blade->count++] = (pc_vec2){0.5f + side / 2, 1 - up};
}

// Five triangles, and in the distance one of the same area.
static bool make_blades(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6};
    static const pc_vec2 edge[] = {{1, 0}, {0.85f, 0.4f}, {0.5f, 0.75f}};
    const float straight_width = 1.34f;
    sketch arched = {0}, straight = {0};
    for (size_t i = 0; i < 2 * PC_COUNT_OF(edge); i++)
        add_blade_vertex(&arched, &kind->desc, i & 1 ? edge[i / 2].x : -edge[i / 2].x, edge[i / 2].y);
    add_blade_vertex(&arched, &kind->desc, 0, 1);
    add_blade_vertex(&straight, &kind->desc, -straight_width, 0);
    add_blade_vertex(&straight, &kind->desc, straight_width, 0);
    add_blade_vertex(&straight, &kind->desc, 0, 1);
    pc_mesh *meshes = kind->own_meshes;
    // A chord strays from the arch by a quarter of it. Among so many blades, half as much is noticed.
    return mesh_from(engine, &arched, indices, PC_COUNT_OF(indices), &meshes[0], err)
           && mesh_from(engine, &straight, indices, 3, &meshes[1], err)
           && pc_mesh_set_levels(engine, meshes[0], &(pc_mesh_level){meshes[1], ARCH / 8 * kind->desc.height}, 1, err);
}

static bool add_own_part(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    const float usual_size = 0.5f, usual_blade_width = 0.02f;
    pc_plants_desc *desc = &kind->desc;
    bool is_blade = desc->form == PC_PLANT_BLADES;
    if (desc->width == 0) desc->width = is_blade ? usual_blade_width : usual_size;
    if (desc->height == 0) desc->height = usual_size;
    if (!desc->material.generation) {
        pc_material_desc green = pc_material_defaults();
        green.lighting = PC_LIGHTING_LAMBERT;
        green.base_color = (pc_rgb){0.13f, 0.22f, 0.04f};
        if (!pc_material_create(engine, &green, &kind->own_material, err)) return false;
        desc->material = kind->own_material;
    }
    return (is_blade ? make_blades(engine, kind, err) : make_cards(engine, kind, err))
           && add_part(engine, kind, (pc_part){kind->own_meshes[0], desc->material}, pc_mat4_identity(), err);
}

// ---- Measures

// Where some parts are cut out or have two sides, those are the leaves.
static void find_wood(const pc_engine *engine, pc_plant_kind *kind) {
    bool has_leaves = false;
    for (size_t i = 0; i < kind->parts.count; i++) {
        const pc_material_record *material = pc_material_find(engine, kind->parts.items[i].part.material, NULL);
        bool is_leaf = material && (material->desc.alpha_mode != PC_ALPHA_OPAQUE || material->desc.double_sided);
        kind->parts.items[i].is_wood = !is_leaf;
        has_leaves |= is_leaf;
    }
    for (size_t i = 0; i < kind->parts.count; i++) kind->parts.items[i].is_wood &= has_leaves;
}

// Of the vertices further than `beyond` from the axis, with that distance in place of x.
static pc_bounds profile_of(const pc_engine *engine, const pc_plant_kind *kind, bool with_wood, float beyond) {
    pc_bounds profile = pc_bounds_empty();
    for (size_t i = 0; i < kind->parts.count; i++) {
        const pc_plant_part *part = &kind->parts.items[i];
        const pc_mesh_record *mesh = pc_mesh_find(engine, part->part.mesh, NULL);
        for (size_t v = 0; (with_wood || !part->is_wood) && v < mesh->positions.count; v++) {
            pc_vec3 p = pc_mat4_point(&part->to_plant, mesh->positions.items[v]);
            float from_axis = sqrtf(p.x * p.x + p.z * p.z);
            if (from_axis > beyond) profile = pc_bounds_with(profile, (pc_vec3){from_axis, p.y, 0});
        }
    }
    return profile;
}

static bool measure(const pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    const float heights_in_a_trunk = 40, least_height = 1e-3f;
    const pc_bounds all = profile_of(engine, kind, true, -1);
    if (!(all.max.y >= least_height && all.max.y <= PC_TALLEST_PLANT && all.max.x <= PC_TALLEST_PLANT))
        return pc_fail(err, PC_ERROR_ARGUMENT,
                       "a plant's triangles must reach from 1 mm to %d m above its origin, and no further sideways",
                       PC_TALLEST_PLANT);
    if (kind->desc.trunk_radius == 0) kind->desc.trunk_radius = all.max.y / heights_in_a_trunk;
    pc_bounds crown = profile_of(engine, kind, false, 2 * kind->desc.trunk_radius);
    if (pc_bounds_is_empty(crown) || crown.min.y >= all.max.y) crown = all;
    kind->figure = (pc_plant_figure){pc_min(all.min.y, 0), all.max.y, all.max.x,
                                     pc_min(crown.min.y, all.max.y - least_height), pc_max(crown.max.x, least_height)};
    return true;
}

bool pc_plant_take_parts(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    const pc_plants_desc *desc = &kind->desc;
    if (desc->form != PC_PLANT_MESHES && !add_own_part(engine, kind, err)) return false;
    if (desc->model.generation && !add_model(engine, kind, err)) return false;
    for (uint32_t i = 0; i < desc->part_count; i++)
        if (!add_part(engine, kind, desc->parts[i], pc_mat4_identity(), err)) return false;
    find_wood(engine, kind);
    return measure(engine, kind, err);
}
