/// Trees and flowers grown from a seed, for worlds that have no models of their own.
#ifndef PETRICHOR_GROWTH_H
#define PETRICHOR_GROWTH_H

#include <petrichor/mesh.h>

typedef enum pc_species { PC_SPECIES_CONIFER, PC_SPECIES_ASPEN, PC_SPECIES_FLOWER } pc_species;

/// Start from pc_growth_defaults().
typedef struct pc_growth_desc {
    uint32_t stamp; ///< Set by pc_growth_defaults(); leave it alone.
    pc_species species;
    uint32_t seed;
    float height;      ///< Default: 14 m, or 0.45 m for a flower.
    float spread;      ///< Multiplies the width that the species has at that height, 0.25 to 4. Default: 1.
    pc_rgb color;      ///< Of the needles, the leaves or the petals.
    pc_rgb stem_color; ///< Of the bark or the stalks.
} pc_growth_desc;

PC_API pc_growth_desc pc_growth_defaults(pc_species species);
/// Makes a mesh with its foot at the origin, and its levels of detail. Its colours are in its vertices and its leaves
/// have one face, so draw it with a white, double-sided material.
PC_API bool pc_mesh_grow(pc_engine *engine, const pc_growth_desc *desc, pc_mesh *out, pc_error *err);

#endif
