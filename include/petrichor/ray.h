/// Rays against the triangles of a scene.
#ifndef PETRICHOR_RAY_H
#define PETRICHOR_RAY_H

#include <petrichor/scene.h>

/// Start from pc_ray_defaults().
typedef struct pc_ray {
    uint32_t stamp;    ///< Set by pc_ray_defaults(); leave it alone.
    pc_vec3 origin;    ///< Default: 0, 0, 0.
    pc_vec3 direction; ///< Of any length but 0. Default: -Z.
    float range;       ///< In metres. Default: INFINITY.
    bool backs;        ///< It meets the backs of one-sided triangles too. Default: false.
    /// By default a ray meets meshes undeformed, as if they had no skin or morph targets. With this, it meets a copy of
    /// each in its present pose, which is made when a ray first comes near and kept until the pose changes.
    bool deformed;
} pc_ray;

typedef struct pc_ray_hit {
    pc_node node;                      ///< {0} if it met nothing.
    uint32_t part, instance, triangle; ///< Each by its place in the array that it was given in.
    float distance;                    ///< In metres.
    pc_vec3 point;
    pc_vec3 normal;      ///< Of the triangle's face, on the side that the ray came from.
    pc_vec2 barycentric; ///< The shares of the triangle's second and third vertices.
} pc_ray_hit;

PC_API pc_ray pc_ray_defaults(void);
/// The nearest triangle of any visible node. Materials make no holes, and lines and points are not met. It builds a
/// tree for each mesh that it is the first to come near, so it can fail for lack of memory.
PC_API bool pc_scene_cast_ray(pc_engine *engine, pc_scene scene, const pc_ray *ray, pc_ray_hit *out, pc_error *err);

#endif
