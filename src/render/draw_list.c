#include "render/draw_list.h"

#include "frame/frames.h"
#include "render/detail.h"
#include "render/drawables.h"
#include "render/renderer.h"
#include "render/shading.h"
#include "scene/bundle.h"

typedef struct builder {
    pc_gathering gathering; // First, so that a drawable's calls find the rest.
    pc_engine *engine;
    pc_draw_sorter *sorter;
    pc_draw_list *list;
    const pc_material_record *last_material; // Neighbours often share one, so its features are remembered.
    uint64_t material_features;
    const pc_bundle_code *material_code;
    float drawable_near;
} builder;

static bool add_draw(builder *b, pc_draw_item item, float depth, pc_error *err) {
    const bool shows_only_shadows = pc_item_shows_only_shadows(&item);
    if (!item.instance_count || (shows_only_shadows && b->gathering.is_for_shadows)) return true;
    if (item.material != b->last_material) {
        b->material_features = pc_material_features(b->engine, item.material);
        b->material_code = pc_bundle_find(b->engine, item.material->desc.shader, NULL);
    }
    b->last_material = item.material;
    item.key = pc_shading_key(&item, b->material_features, pc_eye_mirrors(b->gathering.eye));
    if (b->material_code && !shows_only_shadows) item.key.shader = &b->material_code->shader;

    // The keys are the alpha mode; then state, features, material and depth, or for what is blended only depth; and
    // last the node, the part and the half, which settle ties.
    pc_order_entry entry = {.index = b->sorter->items.count};
    pc_alpha_mode mode =
        shows_only_shadows || pc_key_transmits(item.key) ? PC_ALPHA_BLEND : item.material->desc.alpha_mode;
    entry.keys[0] = (uint64_t)mode << 62;
    if (mode == PC_ALPHA_BLEND) {
        entry.keys[1] = shows_only_shadows ? 0 : ~pc_order_key(depth); // A floor for shadows goes first.
    } else {
        entry.keys[0] |= (uint64_t)item.key.state;
        entry.keys[1] = item.key.features;
        entry.keys[2] = item.material->serial << 32 | pc_order_key(depth);
        b->list->opaque_count++;
    }
    entry.keys[3] =
        item.node->serial << 24 | (uint64_t)item.part << 2 | (uint64_t)item.fronts_only << 1 | item.instances_mirror;
    const pc_allocator *allocator = &b->engine->context.allocator;
    return pc_array_push(allocator, &b->sorter->items, item, err)
           && pc_array_push(allocator, &b->sorter->order.entries, entry, err);
}

// The far wall of a glass must be blended before the near one, whatever the order of its triangles.
static bool add_item(builder *b, pc_draw_item item, float depth, pc_error *err) {
    const pc_material_desc *material = &item.material->desc;
    bool is_thin_glass = item.material->layers.transmits && material->thickness == 0;
    if (!(material->alpha_mode == PC_ALPHA_BLEND || is_thin_glass) || !material->double_sided
        || item.mesh->topology != PC_TOPOLOGY_TRIANGLES)
        return add_draw(b, item, depth, err);
    pc_draw_item backs = item;
    backs.backs_only = item.fronts_only = true;
    return add_draw(b, backs, depth, err) && add_draw(b, item, depth, err);
}

// Returns the box around it, in the world.
static pc_bounds pose_item(pc_draw_item *item, uint32_t part) {
    const pc_node_record *node = item->node;
    item->mirrored = pc_mat4_mirrors(&node->world);
    if (node->deformation) {
        const pc_posed_part *posed = &node->deformation->parts.items[part];
        if (pc_skin_of(node, item->mesh)) item->mirrored = posed->mirrored;
        item->is_two_handed = posed->is_two_handed;
        return posed->bounds;
    }
    if (node->part_count > 1 && !pc_node_instances(node)) return pc_bounds_transform(item->mesh->bounds, &node->world);
    return pc_node_box(node);
}

// Widens the list's depth to hold a box, and gives the depth of its middle.
static float take_in(builder *b, pc_bounds bounds) {
    const pc_eye *eye = b->gathering.eye;
    b->list->depth = pc_eye_widen_depth(eye, b->list->depth, bounds);
    return pc_vec3_dot(pc_vec3_subtract(eye->position, pc_bounds_center(bounds)), eye->back);
}

bool pc_gather_item(pc_gathering *gathering, pc_draw_item item, pc_level level, pc_bounds bounds, pc_error *err) {
    builder *b = (builder *)gathering;
    item.node = gathering->node;
    item.mirrored = pc_mat4_mirrors(&item.node->world) != item.instances_mirror;
    item.mesh = level.mesh, item.indices = level.indices, item.corner_count = level.count;
    if (!item.material) item.material = &b->engine->renderer->default_material;
    float near = pc_min(b->list->depth.near, b->drawable_near), depth = take_in(b, bounds);
    b->list->depth.near = pc_max(b->list->depth.near, near);
    return add_item(b, item, depth, err);
}

// The near plane comes no closer for a piece than for the whole. A chunk of grass around the eye would draw it in to
// millimetres, and leave too few steps of depth to tell far trees apart.
static bool add_drawable(builder *b, pc_node_record *node, pc_error *err) {
    const pc_bounds whole = pc_node_box(node);
    b->drawable_near = pc_eye_widen_depth(b->gathering.eye, pc_depth_range_empty(), whole).near;
    b->gathering.node = node;
    return node->drawable->kind->gather(node->drawable, &b->gathering, err);
}

static bool add_part(builder *b, pc_node_record *node, uint32_t part, pc_error *err) {
    pc_draw_item item = {
        .node = node,
        .mesh = pc_mesh_find(b->engine, node->parts[part].mesh, NULL),
        .material = pc_material_find(b->engine, node->parts[part].material, NULL),
        .instance_count = 1,
        .part = part,
    };
    if (!item.mesh || !item.mesh->count) return true;
    if (!item.material) item.material = &b->engine->renderer->default_material;

    const pc_instances *instances = pc_node_instances(node);
    pc_bounds bounds = pose_item(&item, part);
    if (node->part_count > 1 && !pc_frustum_touches(&b->gathering.frustum, bounds)) return true;
    pc_level level = pc_level_of(b->engine, item.mesh, pc_choose_level(b->gathering.shot, node, item.mesh));
    item.mesh = level.mesh, item.indices = level.indices, item.corner_count = level.count;
    float depth = take_in(b, bounds);
    if (!instances) return add_item(b, item, depth, err);

    pc_draw_item mirrored = item;
    mirrored.instances_mirror = true;
    mirrored.mirrored = !item.mirrored;
    mirrored.instance_count = instances->mirrored_count;
    mirrored.first_instance = item.instance_count = (uint32_t)instances->matrices.count - instances->mirrored_count;
    return add_item(b, item, depth, err) && add_item(b, mirrored, depth, err);
}

static bool keep_in_order(pc_engine *engine, pc_draw_sorter *sorter, pc_draw_list *list, pc_error *err) {
    pc_draw_item *items = pc_arena_allocate(&engine->frames->graph.arena, sorter->items.count, sizeof *items, err);
    if (!items || !pc_order_sort(&engine->context.allocator, &sorter->order, err)) return false;
    for (size_t i = 0; i < sorter->items.count; i++)
        items[i] = sorter->items.items[sorter->order.entries.items[i].index];
    list->items = items;
    list->count = sorter->items.count;
    return true;
}

bool pc_draw_list_build(const pc_shot *shot, const pc_eye *eye, const pc_node_filter *casters, pc_draw_list *out,
                        pc_error *err) {
    pc_engine *engine = shot->engine;
    const pc_scene_record *scene = shot->scene;
    *out = (pc_draw_list){.depth = pc_depth_range_empty()};
    builder b = {
        {shot, eye, pc_eye_frustum(eye), .is_for_shadows = casters}, engine, &engine->renderer->sorter, .list = out};
    b.sorter->items.count = b.sorter->order.entries.count = 0;
    for (uint32_t leaf = 0; (leaf = pc_bvh_next(&scene->bvh, &b.gathering.frustum, leaf));) {
        pc_node_record *node = pc_bvh_item(&scene->bvh, leaf);
        if (casters && !casters->admits(casters->user, node)) continue;
        if (node->drawable && !add_drawable(&b, node, err)) return false;
        for (uint32_t part = 0; part < node->part_count; part++)
            if (!add_part(&b, node, part, err)) return false;
    }
    return keep_in_order(engine, b.sorter, out, err);
}
