// What stands behind a pc_mesh.
#pragma once

#include "scene/deform/motion.h"

// Each has a buffer of its own, so that a pass fetches only those that it needs.
typedef enum pc_mesh_array {
    PC_ARRAY_POSITIONS,
    PC_ARRAY_NORMALS,
    PC_ARRAY_TANGENTS,
    PC_ARRAY_UV0,
    PC_ARRAY_UV1,
    PC_ARRAY_COLORS,
    PC_MESH_ARRAYS
} pc_mesh_array;

enum { PC_MESH_GRID = 4, PC_MESH_CELLS = PC_MESH_GRID * PC_MESH_GRID * PC_MESH_GRID };

typedef struct pc_mesh_record {
    pc_mesh handle;
    pc_topology topology;
    uint32_t count; // Of indices, or of vertices without them. 0 after an update that failed part of the way.
    bool indexed;
    bool is_borrowed; // Its copies, and its buffers where the device allows, are the memory that it was made from.
    bool has[PC_MESH_ARRAYS];
    pc_stream arrays[PC_MESH_ARRAYS], indices;
    PC_ARRAY(pc_vec3) positions; // These two are copies, for rays. There are no indices unless it is indexed.
    PC_ARRAY(uint32_t) corners;
    uint64_t version;              // Rises with each update.
    struct pc_triangle_tree *tree; // Made by the first ray that comes near. (ray_trees.c)
    struct pc_levels *levels;      // Of detail, or NULL. (levels.c)
    pc_mesh_motion motion;
    pc_bounds bounds;
    float radius;                   // Of a ball about the middle of the bounds that holds every vertex.
    uint64_t resized_at;            // The world's mesh clock when the bounds, in any pose, last changed.
    pc_bounds cells[PC_MESH_CELLS]; // Around the vertices in each cell of a grid over the bounds: a rough outline.
} pc_mesh_record;

// The floats in one item.
static inline uint32_t pc_mesh_array_width(pc_mesh_array array) {
    static const uint8_t widths[PC_MESH_ARRAYS] = {3, 3, 4, 2, 2, 4};
    return widths[array];
}

// The vertex that is drawn in place `i`, which is below `count`.
static inline uint32_t pc_mesh_corner(const pc_mesh_record *mesh, uint32_t i) {
    return mesh->indexed ? mesh->corners.items[i] : i;
}

pc_mesh_record *pc_mesh_find(const pc_engine *engine, pc_mesh mesh, pc_error *err);
void pc_mesh_release_tree(pc_engine *engine, pc_mesh_record *mesh); // (ray_trees.c)
// As pc_mesh_create(). With `lends`, it may use the arrays in place: they outlast the mesh and never change, and are
// followed by 16 bytes that can be read.
bool pc_mesh_make(pc_engine *engine, const pc_mesh_desc *desc, bool lends, pc_mesh *out, pc_error *err);
