#include "scene/ray_trees.h"

#include "scene/deform/deformation.h"
#include "scene/world.h"

typedef struct pc_triangle_tree {
    pc_box_tree tree;
    uint64_t version; // The mesh's, or 0 while it is not built.
} pc_triangle_tree;

// All that a posed part was made from.
typedef struct pose_key {
    pc_mesh mesh;
    uint64_t mesh_version, pose_version;
    uint32_t instance;
    bool skinned;
} pose_key;

typedef struct posed_part {
    pose_key key;
    PC_ARRAY(pc_vec3) positions;
    pc_box_tree tree;
} posed_part;

typedef struct instance_tree {
    pc_box_tree tree;
    uint64_t made_at; // By the scene's clock.
} instance_tree;

// All that rays keep for a node.
typedef struct pc_ray_cache {
    PC_ARRAY(posed_part) parts;
    instance_tree instances[2]; // At rest, and posed.
    uint32_t rest_leaf;
    uint64_t rest_version;
} pc_ray_cache;

// It outlives its scene, empty, and serves the next one in that slot.
typedef struct pc_rest_tree {
    pc_bvh bvh;
    uint32_t generation; // These two are the scene's, as they were when the tree was last current.
    uint64_t clock;
} pc_rest_tree;

void pc_mesh_release_tree(pc_engine *engine, pc_mesh_record *mesh) {
    if (!mesh->tree) return;
    pc_box_tree_release(&engine->context.allocator, &mesh->tree->tree);
    pc_release(&engine->context.allocator, mesh->tree);
    mesh->tree = NULL;
}

static pc_rest_tree *rest_tree_of(const pc_engine *engine, const pc_scene_record *scene) {
    return &engine->world->rest_trees.items[scene->handle.slot];
}

void pc_node_release_ray_cache(pc_engine *engine, pc_node_record *node) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_ray_cache *cache = node->ray_cache;
    if (!cache) return;
    if (cache->rest_leaf) pc_bvh_remove(&rest_tree_of(engine, node->scene)->bvh, cache->rest_leaf);
    for (size_t i = 0; i < cache->parts.count; i++) {
        pc_release(allocator, cache->parts.items[i].positions.items);
        pc_box_tree_release(allocator, &cache->parts.items[i].tree);
    }
    for (size_t i = 0; i < PC_COUNT_OF(cache->instances); i++)
        pc_box_tree_release(allocator, &cache->instances[i].tree);
    pc_release(allocator, cache->parts.items);
    pc_release(allocator, cache);
    node->ray_cache = NULL;
}

void pc_ray_release_rest_trees(pc_engine *engine) {
    pc_world *world = engine->world;
    for (size_t i = 0; i < world->rest_trees.count; i++)
        pc_bvh_release(&engine->context.allocator, &world->rest_trees.items[i].bvh);
    pc_release(&engine->context.allocator, world->rest_trees.items);
}

static pc_ray_cache *cache_of(pc_engine *engine, pc_node_record *node, pc_error *err) {
    if (!node->ray_cache)
        node->ray_cache = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof(pc_ray_cache), err);
    return node->ray_cache;
}

// ---- Triangles

pc_mesh_record *pc_ray_mesh(const pc_engine *engine, const pc_node_record *node, uint32_t part) {
    pc_mesh_record *mesh = pc_mesh_find(engine, node->parts[part].mesh, NULL);
    return mesh && mesh->count && mesh->topology == PC_TOPOLOGY_TRIANGLES ? mesh : NULL;
}

static pc_triangles triangles_of(const pc_mesh_record *mesh, const pc_vec3 *positions) {
    return (pc_triangles){positions, mesh->indexed ? mesh->corners.items : NULL, mesh->count / 3};
}

static bool shape_at_rest(const pc_allocator *allocator, pc_mesh_record *mesh, pc_ray_shape *out, pc_error *err) {
    if (!mesh->tree) mesh->tree = pc_allocate_zeroed(allocator, 1, sizeof *mesh->tree, err);
    if (!mesh->tree) return false;
    *out = (pc_ray_shape){triangles_of(mesh, mesh->positions.items), &mesh->tree->tree};
    if (mesh->tree->version == mesh->version) return true;
    if (!pc_triangle_tree_build(allocator, &mesh->tree->tree, out->triangles, err)) return false;
    mesh->tree->version = mesh->version;
    return true;
}

static pose_key key_of(const pc_node_record *node, const pc_mesh_record *mesh, uint32_t place) {
    const pc_morph *morph = pc_morph_of(node, mesh);
    uint32_t instance = morph && morph->lists_are_per_instance ? pc_instance_number(node->instances, place) : 0;
    return (pose_key){mesh->handle, mesh->version, pc_deformation_version(node), instance, node->deformation->skin};
}

static bool are_equal(pose_key a, pose_key b) {
    return a.mesh.slot == b.mesh.slot && a.mesh.generation == b.mesh.generation && a.mesh_version == b.mesh_version
           && a.pose_version == b.pose_version && a.instance == b.instance && a.skinned == b.skinned;
}

bool pc_ray_shape_of(pc_engine *engine, pc_node_record *node, uint32_t part, uint32_t place, bool posed,
                     pc_ray_shape *out, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_mesh_record *mesh = pc_ray_mesh(engine, node, part);
    if (!posed || !(pc_skin_of(node, mesh) || pc_morph_of(node, mesh))) return shape_at_rest(allocator, mesh, out, err);

    pc_ray_cache *cache = cache_of(engine, node, err);
    if (!cache) return false;
    while (cache->parts.count <= part)
        if (!pc_array_push(allocator, &cache->parts, (posed_part){0}, err)) return false;
    posed_part *kept = &cache->parts.items[part];
    const pose_key key = key_of(node, mesh, place);
    if (!are_equal(kept->key, key)) {
        kept->key = (pose_key){0};
        if (!pc_array_reserve(allocator, &kept->positions, mesh->positions.count, err)) return false;
        pc_deform_positions(node, mesh, key.instance, kept->positions.items);
        if (!pc_triangle_tree_build(allocator, &kept->tree, triangles_of(mesh, kept->positions.items), err))
            return false;
        kept->key = key;
    }
    *out = (pc_ray_shape){triangles_of(mesh, kept->positions.items), &kept->tree};
    return true;
}

// ---- Instances

// Around one instance, in its own space. Lines and points count, since a mesh can become triangles unannounced.
static bool measure_parts(pc_engine *engine, pc_node_record *node, uint32_t place, bool posed, pc_bounds *out,
                          pc_error *err) {
    *out = pc_bounds_empty();
    for (uint32_t part = 0; part < node->part_count; part++) {
        const pc_mesh_record *mesh = pc_mesh_find(engine, node->parts[part].mesh, NULL);
        if (!mesh || !mesh->count) continue;
        pc_bounds bounds = posed ? pc_morph_bounds(node, mesh, place).bounds : mesh->bounds;
        if (posed && pc_skin_of(node, mesh) && mesh->topology == PC_TOPOLOGY_TRIANGLES) {
            pc_ray_shape shape;
            if (!pc_ray_shape_of(engine, node, part, place, true, &shape, err)) return false;
            bounds = pc_box_tree_bounds(shape.tree);
        }
        *out = pc_bounds_union(*out, bounds);
    }
    return true;
}

const pc_box_tree *pc_ray_instance_tree(pc_engine *engine, pc_node_record *node, bool posed, pc_error *err) {
    pc_ray_cache *cache = cache_of(engine, node, err);
    if (!cache) return NULL;
    instance_tree *kept = &cache->instances[posed];
    uint64_t changed_at = posed ? node->version : node->changed_at;
    if (kept->made_at == changed_at) return &kept->tree;

    const pc_instances *instances = node->instances;
    if (!pc_array_reserve(&engine->context.allocator, &kept->tree.items, instances->matrices.count, err)) return NULL;
    kept->tree.items.count = instances->matrices.count;
    pc_bounds one = pc_bounds_empty();
    for (uint32_t place = 0; place < instances->matrices.count; place++) {
        if ((place == 0 || posed) && !measure_parts(engine, node, place, posed, &one, err)) return NULL;
        kept->tree.items.items[place] =
            (pc_boxed_item){pc_bounds_transform(one, &instances->matrices.items[place]), place};
    }
    if (!pc_box_tree_build(&engine->context.allocator, &kept->tree, err)) return NULL;
    kept->made_at = changed_at;
    return &kept->tree;
}

// ---- Deformed nodes at rest

static bool place_at_rest(pc_engine *engine, pc_bvh *bvh, pc_node_record *node, pc_error *err) {
    pc_ray_cache *cache = cache_of(engine, node, err);
    if (!cache) return false;
    if (cache->rest_version == node->version) return true;
    pc_bounds bounds;
    if (pc_node_instances(node)) {
        const pc_box_tree *instances = pc_ray_instance_tree(engine, node, false, err);
        if (!instances) return false;
        bounds = pc_box_tree_bounds(instances);
    } else if (!measure_parts(engine, node, 0, false, &bounds, err)) {
        return false;
    }
    bounds = pc_bounds_transform(bounds, &node->world);
    if (!pc_bvh_place(&engine->context.allocator, bvh, bounds, node, &cache->rest_leaf, err)) return false;
    cache->rest_version = node->version;
    return true;
}

const pc_bvh *pc_ray_rest_tree(pc_engine *engine, const pc_scene_record *scene, pc_error *err) {
    while (engine->world->rest_trees.count <= scene->handle.slot)
        if (!pc_array_push(&engine->context.allocator, &engine->world->rest_trees, (pc_rest_tree){0}, err)) return NULL;
    pc_rest_tree *rest = rest_tree_of(engine, scene);
    bool was_never_deformed = !scene->deformed.capacity; // Every deformed node passes through that list.
    if (was_never_deformed || (rest->generation == scene->handle.generation && rest->clock == scene->clock))
        return &rest->bvh;
    for (uint32_t leaf = 0; (leaf = pc_bvh_next(&scene->bvh, NULL, leaf));) {
        pc_node_record *node = pc_bvh_item(&scene->bvh, leaf);
        if (pc_node_is_deformed(node) && !place_at_rest(engine, &rest->bvh, node, err)) return NULL;
    }
    rest->generation = scene->handle.generation;
    rest->clock = scene->clock;
    return &rest->bvh;
}
