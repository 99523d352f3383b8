/// Posing the nodes of a scene: skins, morph weights, and the players that drive them.
#ifndef PETRICHOR_POSE_H
#define PETRICHOR_POSE_H

#include <petrichor/animation.h>
#include <petrichor/scene.h>

/// Start from pc_skin_defaults().
typedef struct pc_skin_desc {
    uint32_t stamp;               ///< Set by pc_skin_defaults(); leave it alone.
    uint32_t joint_count;         ///< 1 to 65,536. A vertex's joints past these count as the last.
    const pc_node *joints;        ///< Copied. In the same scene. One that is destroyed stays where it was.
    const pc_mat4 *inverse_binds; ///< Copied. From the mesh's space to each joint's. Default: NULL, for identities.
} pc_skin_desc;

PC_API pc_skin_desc pc_skin_defaults(void);
/// Makes those of the node's meshes that have influences follow the joints. As in glTF, the node's own transform then
/// does not move them. NULL takes the skin away.
PC_API bool pc_node_set_skin(pc_engine *engine, pc_node node, const pc_skin_desc *skin, pc_error *err);

/// The most morph targets that move one mesh or instance at once. Weaker ones are left out, with a warning.
enum { PC_MAX_ACTIVE_TARGETS = 64 };

/// A node has a weight for each morph target of its meshes, and starts with their rest weights. Any finite value is
/// allowed. Giving it other meshes puts them at rest again. This sets the first `count`.
PC_API bool pc_node_set_weights(pc_engine *engine, pc_node node, const float *weights, uint32_t count, pc_error *err);
PC_API bool pc_node_set_weight(pc_engine *engine, pc_node node, uint32_t target, float weight, pc_error *err);
/// The error lists the names that there are.
PC_API bool pc_node_set_named_weight(pc_engine *engine, pc_node node, const char *target, float weight, pc_error *err);
/// The pointer lasts until the node's parts are next set, or one of their meshes is updated.
PC_API bool pc_node_get_weights(pc_engine *engine, pc_node node, const float **out, uint32_t *count, pc_error *err);
/// Gives each of `count` instances, from `first` on, its own weights in place of the node's: as many for each as the
/// node has. NULL gives them the node's again. They outlast pc_node_set_instances(), for instances that remain.
PC_API bool pc_node_set_instance_weights(pc_engine *engine, pc_node node, uint32_t first, uint32_t count,
                                         const float *weights, pc_error *err);

/// Makes a player drive nodes of one scene: one for each joint of its rig, or {0} to leave a joint out. It writes only
/// what its clips animate, so the game may pose the rest. NULL ends that. pc_model_player() does this for a model.
PC_API bool pc_player_drive(pc_engine *engine, pc_player player, const pc_node *nodes, uint32_t count, pc_error *err);
/// Advances every player that drives the scene, spread over the threads, and writes each pose to its nodes. With 0
/// seconds, it only shows what has been changed.
PC_API bool pc_scene_animate(pc_engine *engine, pc_scene scene, double seconds, pc_error *err);

#endif
