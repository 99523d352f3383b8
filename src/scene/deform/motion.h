// A mesh's influences and morph targets: how its vertices can move, whichever node shows it.
#pragma once

#include "base/vectors.h"
#include "frame/stream.h"

// Vertex shaders read textures as long lists of vectors, row after row and layer after layer. These sizes suit every
// device, and shaders/placing.glsl has them too.
enum { PC_LIST_WIDTH = 2048, PC_LIST_LAYER_ROWS = 256 };

// Around the vertices that a joint has a share in, in the mesh's space.
typedef struct pc_joint_box {
    pc_bounds bounds;
    uint32_t joint;
} pc_joint_box;

typedef struct pc_target_record {
    size_t name; // Its place in the mesh's `names`.
    float rest_weight;
    pc_bounds shift;   // Around what it adds to the positions.
    pc_bounds arrival; // Around the positions at a weight of 1.
} pc_target_record;

// {0} is a rigid mesh.
typedef struct pc_mesh_motion {
    uint32_t set_count;
    PC_ARRAY(pc_influences) influences; // By set, then vertex. Each vertex has its strongest first.
    PC_ARRAY(pc_joint_box) joint_boxes;
    pc_stream first_set; // Each vertex's four strongest, as attributes.

    PC_ARRAY(pc_target_record) targets;
    PC_ARRAY(char) names;
    PC_ARRAY(pc_vec3) shifts; // By target, then vertex.
    pc_bounds most_shift;     // Around what any weights from 0 to 1 can add to a position.
    bool moves_normals, moves_tangents;

    // It holds columns of a vector for each vertex. Each target has one for positions, then one for normals and one
    // for tangents if any target moves them. Each set of influences after the first then has joints and weights.
    pc_device_texture *texture;
    PC_ARRAY(pc_vec4) row; // Scratch for filling it.
} pc_mesh_motion;

static inline uint32_t pc_columns_per_target(const pc_mesh_motion *motion) {
    return 1 + (uint32_t)motion->moves_normals + (uint32_t)motion->moves_tangents;
}

// The vertices that are drawn, in order. Only they count towards bounds.
static inline uint32_t pc_corners_of(const pc_mesh_desc *desc) {
    return desc->indices ? desc->index_count : desc->vertex_count;
}
static inline uint32_t pc_corner_at(const pc_mesh_desc *desc, uint32_t i) {
    return desc->indices ? desc->indices[i] : i;
}

bool pc_check_motion(const pc_mesh_desc *desc, pc_error *err);
// A failure leaves the mesh rigid.
bool pc_motion_store(pc_engine *engine, pc_mesh_motion *motion, const pc_mesh_desc *desc, pc_error *err);
void pc_motion_release(pc_engine *engine, pc_mesh_motion *motion);

// Indices that name the first of each set of equal vertices, in a block to be released. NULL means failure. (weld.c)
uint32_t *pc_weld_vertices(const pc_allocator *allocator, const pc_mesh_desc *desc, pc_error *err);
// The last step of pc_motion_store(). (motion_upload.c)
bool pc_motion_upload(pc_engine *engine, pc_mesh_motion *motion, const pc_mesh_desc *desc, pc_error *err);
