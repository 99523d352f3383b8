/// Geometry on the device.
#ifndef PETRICHOR_MESH_H
#define PETRICHOR_MESH_H

#include <petrichor/shape.h>

/// What each run of three, two or one indices makes. Triangles face the side from which they wind counter-clockwise.
typedef enum pc_topology { PC_TOPOLOGY_TRIANGLES, PC_TOPOLOGY_LINES, PC_TOPOLOGY_POINTS } pc_topology;

/// Refers to a mesh, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_mesh {
    uint32_t slot, generation;
} pc_mesh;

/// Four of the joints that move a vertex, by their place in the node's skin. A vertex's weights are 0 or more,
/// and are made to add up to 1. If all are 0, it follows its first joint.
typedef struct pc_influences {
    uint16_t joints[4];
    float weights[4];
} pc_influences;

/// What a weight of 1 adds to each vertex. Any array may be NULL.
typedef struct pc_morph_target {
    const char *name; ///< Copied. May be NULL.
    const pc_vec3 *positions, *normals, *tangents;
    float rest_weight;
} pc_morph_target;

/// Arrays of `vertex_count` items each, which are copied. All but positions may be NULL, which is the default.
/// Start from pc_mesh_defaults().
typedef struct pc_mesh_desc {
    uint32_t stamp;                  ///< Set by pc_mesh_defaults(); leave it alone.
    pc_topology topology;            ///< Lines and points are a pixel wide. Default: triangles.
    uint32_t vertex_count;           ///< 1 or more.
    const pc_vec3 *positions;        ///< Finite.
    const pc_vec3 *normals;          ///< Without them, triangles are shaded flat, and lines and points are not lit.
    const pc_vec4 *tangents;         ///< As in glTF. Without them, a normal map's directions are found pixel by pixel.
    const pc_vec2 *uvs[2];           ///< 0, 0 is the top left corner of a picture.
    const pc_rgba *colors;           ///< They multiply the material's base colour and alpha.
    uint32_t index_count;            ///< A multiple of 3 for triangles and of 2 for lines.
    const uint32_t *indices;         ///< Each below vertex_count. NULL takes the vertices in order.
    bool dynamic;                    ///< Tells the device that pc_mesh_update() will be called often. Default: false.
    uint32_t influence_sets;         ///< For each vertex, up to 64. Default: 0.
    const pc_influences *influences; ///< The sets of each vertex in turn.
    uint32_t target_count;           ///< Up to 65,536. Default: 0.
    const pc_morph_target *targets;  ///< They move a vertex before its joints do.
} pc_mesh_desc;

PC_API pc_mesh_desc pc_mesh_defaults(void);
/// The mesh lasts until pc_mesh_destroy() or the engine's end.
PC_API bool pc_mesh_create(pc_engine *engine, const pc_mesh_desc *desc, pc_mesh *out, pc_error *err);
/// The same from a shape, with normals, tangents and one set of UVs.
PC_API bool pc_mesh_from_shape(pc_engine *engine, const pc_shape *shape, pc_mesh *out, pc_error *err);
/// Replaces the whole mesh. It allocates only when an array is new or is longer than it has ever been.
PC_API bool pc_mesh_update(pc_engine *engine, pc_mesh mesh, const pc_mesh_desc *desc, pc_error *err);
/// Parts that use it draw nothing. Does nothing for {0} or a mesh that is already gone.
PC_API void pc_mesh_destroy(pc_engine *engine, pc_mesh mesh);

#endif
