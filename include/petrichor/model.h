/// Models from files: loaded once, and placed in scenes any number of times.
#ifndef PETRICHOR_MODEL_H
#define PETRICHOR_MODEL_H

#include <petrichor/pose.h>

/// Refers to a model, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_model {
    uint32_t slot, generation;
} pc_model;

/// Reads a glTF, GLB, OBJ or pack file and puts its meshes and textures on the device. A texture that is missing or
/// damaged, and anything else that was left out, is a warning. It lasts until pc_model_destroy() or the engine's end.
PC_API bool pc_model_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_model *out,
                          pc_error *err);
/// Copies the model's nodes under a new child of the scene's root. Copies share the meshes and materials.
PC_API bool pc_model_place(pc_engine *engine, pc_model model, pc_scene scene, pc_node *root, pc_error *err);
/// The model's clips. Its joints are the model's nodes. The model owns it.
PC_API bool pc_model_rig(pc_engine *engine, pc_model model, pc_rig *out, pc_error *err);
/// The player that drives a copy, whose `root` pc_model_place() gave. It is made when first asked for, at rest, and is
/// destroyed with the copy. A scene's own root stands for the model that pc_scene_load() put in it.
PC_API bool pc_model_player(pc_engine *engine, pc_node root, pc_player *out, pc_error *err);
/// Gives a copy's parts the materials of one of the model's variants, or with NULL or "" their own. `root` is as above.
PC_API bool pc_model_set_variant(pc_engine *engine, pc_node root, const char *name, pc_error *err);
/// Destroys its meshes, materials and textures, and each root that pc_model_place() gave, with all under it.
/// Does nothing for {0} or a model that is already gone.
PC_API void pc_model_destroy(pc_engine *engine, pc_model model);

#endif
