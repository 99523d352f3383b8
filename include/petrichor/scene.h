/// Scenes: trees of nodes that carry meshes, lights and cameras.
#ifndef PETRICHOR_SCENE_H
#define PETRICHOR_SCENE_H

#include <petrichor/camera.h>
#include <petrichor/light.h>
#include <petrichor/material.h>
#include <petrichor/mesh.h>
#include <petrichor/weather.h>

/// Refers to a scene, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_scene {
    uint32_t slot, generation;
} pc_scene;

/// Refers to a node, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_node {
    uint32_t slot, generation;
} pc_node;

/// Makes a scene that has only a root. It lasts until pc_scene_destroy() or the engine's end.
PC_API bool pc_scene_create(pc_engine *engine, pc_scene *out, pc_error *err);
/// Makes a scene from a model's file. The scene owns the model, whose warnings are those of pc_model_load().
PC_API bool pc_scene_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_scene *out,
                          pc_error *err);
/// Destroys its nodes, and the model that it owns. Does nothing for {0} or a scene that is already gone.
PC_API void pc_scene_destroy(pc_engine *engine, pc_scene scene);
/// The node above all others. Moving it moves the whole scene.
PC_API bool pc_scene_root(pc_engine *engine, pc_scene scene, pc_node *out, pc_error *err);
/// A box in world space around every visible mesh, as it is posed. It is empty if there is none.
PC_API bool pc_scene_bounds(pc_engine *engine, pc_scene scene, pc_bounds *out, pc_error *err);

/// A new scene has pc_weather_defaults().
PC_API bool pc_scene_set_weather(pc_engine *engine, pc_scene scene, const pc_weather *weather, pc_error *err);
PC_API bool pc_scene_get_weather(pc_engine *engine, pc_scene scene, pc_weather *out, pc_error *err);
/// Moves its wetness and its water on by PC_STEP. Until the first step, all is as wet as the weather would keep it.
PC_API bool pc_scene_step(pc_engine *engine, pc_scene scene, pc_error *err);

/// The water that surfaces hold, each from 0 to 1. docs/rain.md says what it does to their look.
typedef struct pc_wetness {
    float walls, ground, puddles;
} pc_wetness;

/// Gives all that is not sheltered this wetness, from which it goes on soaking or drying.
PC_API bool pc_scene_set_wetness(pc_engine *engine, pc_scene scene, float wetness, pc_error *err);
/// `exposure` is the share of the rain that reaches the surface, 0 to 1.
PC_API bool pc_scene_get_wetness(pc_engine *engine, pc_scene scene, float exposure, pc_wetness *out, pc_error *err);
/// Sets the scale of the beads and trails on wet surfaces: about the metres from one bead to the next. 0, the default,
/// is 0.012 in a wide, flat scene, and about a hundredth of the size of any other.
PC_API bool pc_scene_set_drop_spacing(pc_engine *engine, pc_scene scene, float spacing, pc_error *err);
/// The wind's velocity as a view whose `time` is `seconds` shows it.
PC_API bool pc_scene_wind_at(pc_engine *engine, pc_scene scene, pc_vec3 place, double seconds, pc_vec3 *out,
                             pc_error *err);
/// The nodes that carry a camera, counted from 0, each node before those under it. Fails past the last.
PC_API bool pc_scene_camera(pc_engine *engine, pc_scene scene, uint32_t index, pc_node *out, pc_error *err);

/// A mesh, and the material that it is drawn with. With no material it gets pc_material_defaults().
typedef struct pc_part {
    pc_mesh mesh;
    pc_material material;
} pc_part;

/// Start from pc_node_defaults().
typedef struct pc_node_desc {
    uint32_t stamp;         ///< Set by pc_node_defaults(); leave it alone.
    const char *name;       ///< Copied. It need not be unique. Default: "".
    pc_node parent;         ///< In the same scene. Default: none, for the scene's root.
    pc_transform transform; ///< Relative to the parent. Default: the identity.
    pc_mesh mesh;           ///< With `material`, the node's one part. Default: none, for no parts.
    pc_material material;   ///< Default: none.
} pc_node_desc;

PC_API pc_node_desc pc_node_defaults(void);
/// The node lasts until it, a node above it or its scene is destroyed. It does not own its meshes and materials.
PC_API bool pc_node_create(pc_engine *engine, pc_scene scene, const pc_node_desc *desc, pc_node *out, pc_error *err);
/// Destroys all under it too. Does nothing for {0}, a scene's root or a node that is already gone.
PC_API void pc_node_destroy(pc_engine *engine, pc_node node);

/// The pointers last until what they point to is set again or the node is destroyed. A joint's move reaches the
/// version of a skinned node when the scene is next drawn or measured.
typedef struct pc_node_info {
    const char *name;
    pc_node parent, first_child, next_sibling; ///< {0} where there is none.
    bool visible;                              ///< As last set for this node.
    pc_transform transform;                    ///< As last set; pc_node_set_matrix() makes it the identity.
    pc_mat4 matrix;                            ///< Relative to the parent.
    uint64_t version;                          ///< Rises whenever the world matrix or the pose may have changed.
    const pc_part *parts;
    uint32_t part_count;
    const pc_light_desc *light;   ///< Or NULL.
    const pc_camera_desc *camera; ///< Or NULL.
} pc_node_info;

PC_API bool pc_node_describe(pc_engine *engine, pc_node node, pc_node_info *out, pc_error *err);
/// The first node of that name at or under `top`, each node before those under it. Fails if there is none.
PC_API bool pc_node_find(pc_engine *engine, pc_node top, const char *name, pc_node *out, pc_error *err);
/// From the node's space to the world's. It is always current, whatever has moved since the last frame.
PC_API bool pc_node_world_matrix(pc_engine *engine, pc_node node, pc_mat4 *out, pc_error *err);

/// Every number must be finite. A negative scale mirrors the node, and its triangles still face outwards.
PC_API bool pc_node_set_transform(pc_engine *engine, pc_node node, pc_transform transform, pc_error *err);
/// The matrix must be finite, with a last row of 0, 0, 0, 1.
PC_API bool pc_node_set_matrix(pc_engine *engine, pc_node node, const pc_mat4 *matrix, pc_error *err);
/// Makes it the last child of `parent`, which must be in the same scene and not under it. Its own transform stays.
PC_API bool pc_node_set_parent(pc_engine *engine, pc_node node, pc_node parent, pc_error *err);
/// Hiding a node hides its parts and its light, and all under it.
PC_API bool pc_node_set_visible(pc_engine *engine, pc_node node, bool visible, pc_error *err);
/// Turning this off stops the shadows of all under it too. It is on at first.
PC_API bool pc_node_set_casts_shadow(pc_engine *engine, pc_node node, bool casts, pc_error *err);
/// A bit for each layer that it and all under it are in, by which a view's x-ray picks them out. It is 0 at first.
PC_API bool pc_node_set_layers(pc_engine *engine, pc_node node, uint32_t layers, pc_error *err);
/// Replaces its parts with a copy of `parts`.
PC_API bool pc_node_set_parts(pc_engine *engine, pc_node node, const pc_part *parts, uint32_t count, pc_error *err);
/// Draws the parts once for each matrix, in the node's space, as one batch that is culled and sorted whole. The
/// matrices are copied and are as for pc_node_set_matrix(). A count of 0 draws nothing; NULL ends instancing. It
/// allocates only for a count above any that the node has had.
PC_API bool pc_node_set_instances(pc_engine *engine, pc_node node, const pc_mat4 *matrices, uint32_t count,
                                  pc_error *err);
/// Gives the node a copy of `light`, or with NULL takes its light away. A scene may have any number.
PC_API bool pc_node_set_light(pc_engine *engine, pc_node node, const pc_light_desc *light, pc_error *err);
/// Gives the node a copy of `camera`, or with NULL takes its camera away.
PC_API bool pc_node_set_camera(pc_engine *engine, pc_node node, const pc_camera_desc *camera, pc_error *err);

#endif
