// A ray goes down through nodes, instances and triangles, from near to far at each level. Every hit shortens it.
#include "scene/deform/deformation.h"
#include "scene/material.h"
#include "scene/ray_trees.h"

#include <petrichor/ray.h>

typedef struct cast {
    pc_engine *engine;
    const pc_ray *ray;
    pc_line line;
    pc_line_hit nearest; // Until there is a hit, its distance is the ray's range.
    pc_ray_hit hit;
    pc_error *err;
} cast;

pc_ray pc_ray_defaults(void) { return (pc_ray){.stamp = PC_STAMP, .direction = {0, 0, -1}, .range = INFINITY}; }

static bool check_ray(const pc_ray *ray, pc_error *err) {
    const pc_vec3 d = ray->direction;
    if (!pc_check_stamp(ray->stamp, "ray", err)) return false;
    if (!pc_vec3_is_finite(ray->origin)) return pc_fail(err, PC_ERROR_ARGUMENT, "ray origin is not finite");
    if (!pc_vec3_is_finite(d) || (d.x == 0 && d.y == 0 && d.z == 0))
        return pc_fail(err, PC_ERROR_ARGUMENT, "ray direction is %g, %g, %g; it must be finite and not zero", d.x, d.y,
                       d.z);
    return pc_check_range(ray->range, 0, INFINITY, "ray range", err);
}

static bool is_posed(const cast *c, const pc_node_record *node) {
    return c->ray->deformed && pc_node_is_deformed(node);
}

// As when it is drawn, mirroring leaves the fronts of triangles as their fronts.
static void choose_sides(const cast *c, const pc_node_record *node, uint32_t part, pc_triangle_query *query) {
    const pc_material_record *material = pc_material_find(c->engine, node->parts[part].material, NULL);
    query->backs = c->ray->backs || (material && material->desc.double_sided);
    query->fronts_are_clockwise = pc_mat4_mirrors(query->matrix);
    if (!is_posed(c, node) || !pc_skin_of(node, pc_ray_mesh(c->engine, node, part))) return;
    // Here the joints stand in for the node's own transform.
    const pc_posed_part *skinned = &node->deformation->parts.items[part];
    query->fronts_are_clockwise ^= pc_mat4_mirrors(&node->world) != skinned->mirrored;
    query->backs |= skinned->is_two_handed;
}

static bool meet_parts(cast *c, pc_node_record *node, uint32_t place, const pc_mat4 *matrix) {
    const pc_line local_line = pc_line_before(&c->line, matrix);
    const pc_instances *instances = pc_node_instances(node);
    for (uint32_t part = 0; part < node->part_count; part++) {
        const pc_mesh_record *mesh = pc_ray_mesh(c->engine, node, part);
        if (!mesh || (!is_posed(c, node) && pc_line_enters(&local_line, &mesh->bounds) == INFINITY)) continue;
        pc_ray_shape shape;
        if (!pc_ray_shape_of(c->engine, node, part, place, is_posed(c, node), &shape, c->err)) return false;
        pc_triangle_query query = {.line = &c->line, .local_line = &local_line, .matrix = matrix};
        choose_sides(c, node, part, &query);
        if (!pc_triangle_tree_search(shape.tree, shape.triangles, &query, &c->nearest, &c->hit.triangle)) continue;
        c->hit.node = node->handle;
        c->hit.part = part;
        c->hit.instance = instances ? pc_instance_number(instances, place) : 0;
    }
    return true;
}

static bool meet_node(cast *c, pc_node_record *node) {
    if (!pc_node_instances(node)) return meet_parts(c, node, 0, &node->world);
    const pc_box_tree *tree = pc_ray_instance_tree(c->engine, node, is_posed(c, node), c->err);
    if (!tree) return false;
    const pc_line local_line = pc_line_before(&c->line, &node->world);
    pc_box_search search;
    pc_box_search_start(&search, tree, &local_line);
    for (uint32_t place; pc_box_search_next(&search, c->nearest.distance, &place);) {
        const pc_mat4 matrix = pc_node_place_to_world(node, place);
        if (!meet_parts(c, node, place, &matrix)) return false;
    }
    return true;
}

// A node is met through one tree only: the rest tree if it is deformed and the ray ignores that, or else the scene's.
static bool meet_nodes(cast *c, const pc_bvh *bvh, bool is_rest_tree) {
    pc_branches branches;
    pc_bvh_start_along(bvh, &c->line, &branches);
    for (uint32_t leaf; (leaf = pc_bvh_next_along(bvh, &c->line, c->nearest.distance, &branches));) {
        pc_node_record *node = pc_bvh_item(bvh, leaf);
        bool is_met_at_rest = !c->ray->deformed && pc_node_is_deformed(node);
        if (node->leaf && is_met_at_rest == is_rest_tree && !meet_node(c, node)) return false;
    }
    return true;
}

bool pc_scene_cast_ray(pc_engine *engine, pc_scene scene, const pc_ray *ray, pc_ray_hit *out, pc_error *err) {
    *out = (pc_ray_hit){0};
    pc_scene_record *record = check_ray(ray, err) ? pc_scene_find(engine, scene, err) : NULL;
    if (!record || !pc_scene_update(engine, record, err)) return false;
    cast c = {.engine = engine, .ray = ray, .line = pc_line_from(ray->origin, ray->direction), .err = err};
    c.nearest.distance = ray->range;
    if (!meet_nodes(&c, &record->bvh, false)) return false;
    if (!ray->deformed) {
        const pc_bvh *rest_tree = pc_ray_rest_tree(engine, record, err);
        if (!rest_tree || !meet_nodes(&c, rest_tree, true)) return false;
    }
    if (!c.hit.node.generation) return true;
    *out = c.hit;
    out->distance = (float)c.nearest.distance;
    out->point = pc_line_point(&c.line, c.nearest.distance);
    out->normal = c.nearest.normal;
    out->barycentric = c.nearest.barycentric;
    return true;
}
