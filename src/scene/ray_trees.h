// The trees that rays search below the scene's own. Each is made when a ray first needs it, and again when it is stale.
// The scene must be up to date.
#pragma once

#include "geometry/triangle_tree.h"
#include "scene/deform.h"

// A mesh's triangles, at rest or posed.
typedef struct pc_ray_shape {
    pc_triangles triangles;
    const pc_box_tree *tree;
} pc_ray_shape;

// The mesh of a part, or NULL if it has no triangles.
pc_mesh_record *pc_ray_mesh(const pc_engine *engine, const pc_node_record *node, uint32_t part);
// The part must have triangles. `place` is among the instances as they are stored. It lasts until the next call.
bool pc_ray_shape_of(pc_engine *engine, pc_node_record *node, uint32_t part, uint32_t place, bool posed,
                     pc_ray_shape *out, pc_error *err);
// Over the places of a node's instances, in the node's space. NULL on failure.
const pc_box_tree *pc_ray_instance_tree(pc_engine *engine, pc_node_record *node, bool posed, pc_error *err);

// The scene's own tree holds a deformed node where its pose has taken it. This one holds it where its meshes are at
// rest, and may still hold nodes that are now hidden or no longer deformed. NULL on failure.
const pc_bvh *pc_ray_rest_tree(pc_engine *engine, const pc_scene_record *scene, pc_error *err);
void pc_ray_release_rest_trees(pc_engine *engine);
