/// Ponds and lakes: a level surface of water, which a node carries. See docs/water.md.
#ifndef PETRICHOR_WATER_H
#define PETRICHOR_WATER_H

#include <petrichor/scene.h>

/// A rectangle with its middle at the node's origin. Whatever rises through it is its shore. The node may be moved,
/// scaled and turned about Y, but a tilted one cannot be drawn, splashed or sampled. Start from pc_water_defaults().
typedef struct pc_water_desc {
    uint32_t stamp; ///< Set by pc_water_defaults(); leave it alone.
    pc_vec2 size;   ///< Along X and Z. Default: 10 by 10 m.
    float depth;    ///< An eye down to this far under the surface is in the water. Default: 10 m.

    pc_rgb color;      ///< What a great depth of it looks like in white light. Default: a dark blue-green.
    pc_rgb extinction; ///< A metre of it leaves exp(-extinction) of the light. Default: 0.55, 0.24, 0.26.
    float refraction;  ///< The share of Snell's bending that is shown, 0 to 1. Default: 1.
    float chop;        ///< The share of the scene's wind that reaches it, 0 to 1. Default: 0.3.
    float mirror_size; ///< Of its reflection, as a share of the picture's. 0 reflects only the sky. Default: 0.5.

    float wave_speed;   ///< Of the waves that splashes make. Default: 1 m/s.
    float damping;      ///< A wave keeps exp(-damping) of its height each second. Default: 0.5.
    float cell_size;    ///< Of the grid that carries them. Default: 0.06 m.
    uint32_t max_cells; ///< Along a side of that grid, 16 to 1024. On larger water it follows the splashes.
                        ///< Default: 256.
} pc_water_desc;

/// In the world.
typedef struct pc_water_point {
    bool is_inside; ///< Whether the place is within the rectangle. Beyond it, the surface is given as at rest.
    float height;
    pc_vec3 normal;
} pc_water_point;

PC_API pc_water_desc pc_water_defaults(void);
/// Gives the node water, changes what it has, or with NULL takes it away. Its waves last unless their grid changes.
/// It fails if the node has a terrain or plants. After a failure the node is as it was.
PC_API bool pc_node_set_water(pc_engine *engine, pc_node node, const pc_water_desc *desc, pc_error *err);

/// Disturbs the surface, as a thing `width` across does that crosses it at the world's `x` and `z`. `speed` is negative
/// for one that goes down. Beyond the rectangle it does nothing. pc_scene_step() moves the waves.
/// This and the next fail if the node has no water.
PC_API bool pc_water_splash(pc_engine *engine, pc_node node, float x, float z, float width, float speed, pc_error *err);
/// The surface at the world's `x` and `z`, with its waves. Chop and raindrops' rings are too fine to count.
PC_API bool pc_water_sample(pc_engine *engine, pc_node node, float x, float z, pc_water_point *out, pc_error *err);

#endif
