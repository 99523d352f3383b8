/// Grass, flowers and trees: scattered over the ground, and moved by the scene's wind. See docs/plants.md.
#ifndef PETRICHOR_PLANTS_H
#define PETRICHOR_PLANTS_H

#include <petrichor/impostor.h>
#include <petrichor/model.h>

typedef enum pc_plant_form {
    PC_PLANT_MESHES, ///< `model` and `parts`, with the foot at the origin and the trunk along +Y.
    PC_PLANT_CARDS,  ///< Three crossed rectangles that show `material`.
    PC_PLANT_BLADES, ///< One blade of grass each.
} pc_plant_form;

/// Where the plants of a kind stand. The same values always give the same plants.
typedef struct pc_scatter {
    uint32_t seed;
    float density;    ///< Plants to a square metre, where nothing below thins them. Default: 0.01.
    pc_vec2 center;   ///< Of the area, in x and z. Default: 0, 0.
    pc_vec2 size;     ///< Of the area. Default: 0, 0, for all of the terrain.
    float max_slope;  ///< The slope at which the last of them gives up. Default: 40 degrees.
    float min_height; ///< Of the ground. Default: -1e6.
    float max_height; ///< Default: 1e6.
    pc_image
        picture; ///< Copied. Its red multiplies the density; it covers the area, with its top at -Z. Default: none.
    float patchiness;      ///< The share of the area, roughly, that is left as clearings, 0 to 1. Default: 0.
    float patch_size;      ///< Default: 50 m.
    uint32_t patch_seed;   ///< Kinds that share it and the area have the same clearings. Default: 0.
    const pc_vec2 *places; ///< Copied. With these, there is a plant at each x and z, and no other. Default: NULL.
    uint32_t place_count;
    float min_scale, max_scale; ///< Default: 0.8 and 1.2.
} pc_scatter;

/// How a kind's cards are made.
typedef struct pc_plant_impostor {
    bool enabled;              ///< Default: false.
    float distance;            ///< At which cards take over. Default: 0, for five times the plant's height.
    pc_impostor_layout layout; ///< Default: hemi-octahedral.
    uint32_t views;            ///< Default: 8.
    uint32_t cell_size;        ///< Default: 128.
    const pc_impostor *baked;  ///< Copied, in place of a bake and of the four values above. Default: NULL.
} pc_plant_impostor;

/// A kind of plant. One of 2 m or more is a tree, and the rest are cover. Start from pc_plants_defaults().
typedef struct pc_plants_desc {
    uint32_t stamp;       ///< Set by pc_plants_defaults(); leave it alone.
    pc_plant_form form;   ///< Default: meshes.
    pc_model model;       ///< As it is at rest. It stays yours, as do all meshes and materials.
    const pc_part *parts; ///< Copied.
    uint32_t part_count;
    pc_material material; ///< Of cards or blades. Default: none, which is a plain green.
    float width, height;  ///< Of cards or blades. Default: 0, which is 0.5 m but for a blade's width of 0.02 m.

    pc_node terrain; ///< Default: none, for level ground at a height of 0.
    pc_scatter scatter;
    float range; ///< How far off they are drawn. Default: 0, for 90 m of cover or 4000 m of trees.
    pc_plant_impostor impostor;

    float flexibility;  ///< Multiplies how far it bends and its branches swing, 0 to 2. Default: 1.
    float flutter;      ///< How hard its leaves tremble, 0 to 1. Default: 0.
    float trunk_radius; ///< What is nearer to a tree's axis is trunk. Default: 0, for a fortieth of its height.
    pc_rgb underside;   ///< Multiplies the colour of a leaf that the wind turns over. Default: 1.9, 1.7, 2.2.
    float roundness;    ///< How far normals lean to the crown's hull, or for cover to the ground's. Default: 0.7.
    float inner_shade;  ///< How much darker the crown's middle is, or the foot of cover. Default: 0.55.
    float translucency; ///< The share of sunlight that comes through a leaf. Default: 0.4.
    float variation;    ///< Of colour from plant to plant, 0 to 0.75. Default: 0.2.
} pc_plants_desc;

typedef struct pc_plant {
    pc_vec3 position; ///< Of its foot, in the space of the kind's node.
    float scale, yaw;
} pc_plant;

PC_API pc_plants_desc pc_plants_defaults(void);
/// Makes a node that draws all the plants of a kind, under the terrain's node or else the scene's root. It may be
/// moved, but not turned or scaled. Baking an impostor drops any frame that was begun and not ended.
PC_API bool pc_plants_create(pc_engine *engine, pc_scene scene, const pc_plants_desc *desc, pc_node *out,
                             pc_error *err);
/// Counts the plants from `low` up to `high` in x and z, and writes the first `capacity` of them. It takes time in
/// proportion to the area, whatever has been drawn.
PC_API bool pc_plants_find(pc_engine *engine, pc_node plants, pc_vec2 low, pc_vec2 high, pc_plant *found,
                           size_t capacity, size_t *count, pc_error *err);

#endif
