// Vertices and indices in memory, with no device.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

#include <petrichor/mesh.h>

enum { PC_UV_SETS = 2 };
enum { PC_MORPH_POSITIONS, PC_MORPH_NORMALS, PC_MORPH_TANGENTS, PC_MORPH_KINDS };

// It owns its arrays, each a block of its own. All but positions and indices may be NULL.
typedef struct pc_geometry {
    pc_topology topology;
    uint32_t vertex_count, index_count;
    pc_vec3 *positions;
    pc_vec3 *normals;
    pc_vec4 *tangents;        // As in glTF: the bitangent is cross(normal, tangent.xyz) * tangent.w.
    pc_vec2 *uvs[PC_UV_SETS]; // 0, 0 is the top left corner of a picture.
    pc_rgba *colors;
    uint32_t *indices; // Each below vertex_count.
    uint32_t influence_sets, target_count;
    pc_influences *influences;              // The sets of each vertex in turn.
    pc_vec3 *displacements[PC_MORPH_KINDS]; // Those of each morph target in turn.
} pc_geometry;

void pc_geometry_release(const pc_allocator *allocator, pc_geometry *geometry); // {0} is allowed.
pc_bounds pc_geometry_bounds(const pc_geometry *geometry);
// A descriptor that borrows its arrays. It leaves out the morph targets, which need names and weights.
pc_mesh_desc pc_geometry_as_mesh(const pc_geometry *geometry);

// Gives `out` vertex arrays of its own, in which vertex i is vertex `sources[i]` of `from`. Tangents and indices are
// left to the caller, as is releasing `out` after a failure.
bool pc_geometry_gather(const pc_allocator *allocator, const pc_geometry *from, const uint32_t *sources, uint32_t count,
                        pc_geometry *out, pc_error *err);

// Of length 1, even for a triangle with no area.
pc_vec3 pc_triangle_normal(pc_vec3 a, pc_vec3 b, pc_vec3 c);

// Gives each triangle its face's normal, splitting the vertices that need it. Drops any tangents.
bool pc_geometry_make_flat_normals(const pc_allocator *allocator, pc_geometry *geometry, pc_error *err);
// Makes tangents for triangles that have normals and that UV set, splitting vertices where the mapping is mirrored.
bool pc_geometry_make_tangents(const pc_allocator *allocator, pc_geometry *geometry, uint32_t uv_set, pc_error *err);
