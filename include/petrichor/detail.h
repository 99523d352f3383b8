/// Levels of detail: simpler meshes that take a mesh's place as it gets smaller on screen.
#ifndef PETRICHOR_DETAIL_H
#define PETRICHOR_DETAIL_H

#include <petrichor/model.h>

typedef struct pc_mesh_level {
    pc_mesh mesh;
    /// How far its surface lies from the full mesh's, in the mesh's units. It is drawn once that is less than the
    /// view's `detail_pixels`.
    float error;
} pc_mesh_level;

enum { PC_MAX_LEVELS = 8 };

/// Gives a mesh levels of your own, with rising errors. They are drawn with its material, and stay yours. They do
/// not serve a node with a skin or morph weights. A count of 0 takes its levels away, as does pc_mesh_update().
PC_API bool pc_mesh_set_levels(pc_engine *engine, pc_mesh mesh, const pc_mesh_level *levels, uint32_t count,
                               pc_error *err);
/// Makes levels by simplifying its triangles, each to about a third of the one before. They share its vertices, so they
/// keep its skin and morph targets.
PC_API bool pc_mesh_make_levels(pc_engine *engine, pc_mesh mesh, pc_error *err);
/// The same for all of a model's meshes.
PC_API bool pc_model_make_levels(pc_engine *engine, pc_model model, pc_error *err);

#endif
