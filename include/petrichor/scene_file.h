/// Scene files: side-view and 3D scenes in JSON, with values that change over time. docs/scene-files.md has the format.
///
/// A path names a value, as in "weather.rain" or "elements.walker.position.x". Values are in the units of the file, so
/// angles are degrees; a flag is 0 or 1, and a choice counts from 0.
#ifndef PETRICHOR_SCENE_FILE_H
#define PETRICHOR_SCENE_FILE_H

#include <petrichor/side_view.h>
#include <petrichor/view.h>

/// Refers to a loaded file and its running world, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_scene_file {
    uint32_t slot, generation;
} pc_scene_file;

/// Start from pc_scene_file_defaults().
typedef struct pc_scene_file_desc {
    uint32_t stamp;               ///< Set by pc_scene_file_defaults(); leave it alone.
    const char *path;             ///< Ending in .json, .pcmat or .pcpack, or a model. Default: NULL, which is refused.
    const char *const *overrides; ///< Each "PATH=VALUE". They replace the file's values and keys. Default: none.
    uint32_t override_count;
    uint32_t width, height; ///< Of the view, which a side camera's aspect follows. Default: 0 by 0, for the file's.
    const pc_load_options
        *loading; ///< For it and all the files that it names. Copied. Default: NULL, for the defaults.
} pc_scene_file_desc;

PC_API pc_scene_file_desc pc_scene_file_defaults(void);
/// Makes all that the file lists, at time 0. It lasts until pc_scene_file_destroy() or the engine's end. On failure,
/// nothing is left of it and `*out` is {0}; so to reload, load the new one before destroying the old.
PC_API bool pc_scene_file_load(pc_engine *engine, const pc_scene_file_desc *desc, pc_scene_file *out, pc_error *err);
/// Destroys all that it made. Does nothing for {0} or a file that is already gone.
PC_API void pc_scene_file_destroy(pc_engine *engine, pc_scene_file file);

/// Makes a material from a .pcmat file, or one that a decoder reads. It owns its textures and its shader, which
/// pc_material_destroy() destroys with it.
PC_API bool pc_material_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_material *out,
                             pc_error *err);

typedef enum pc_scene_file_kind {
    PC_SCENE_FILE_SIDE,
    PC_SCENE_FILE_3D,    ///< Or a material file, on a ball.
    PC_SCENE_FILE_MODEL, ///< A model, as a 3D scene of one node called "model".
} pc_scene_file_kind;

/// A value that the file offers for changing by hand.
typedef struct pc_slider {
    const char *label;
    const char *path; ///< For pc_scene_file_get() and pc_scene_file_set().
    const char *unit; ///< "" for none.
    double min, max;
    double step;    ///< 0 for a value that moves freely.
    bool is_switch; ///< It is 0 or 1.
} pc_slider;

/// The pointers last as long as the file.
typedef struct pc_scene_file_info {
    pc_scene_file_kind kind;
    pc_side side;                 ///< Of a side view, or {0}. Use it freely, but destroy nothing that the file made.
    pc_side_view_desc *side_view; ///< Of a side view, or NULL. What you change here is drawn.
    pc_scene scene;               ///< Of a 3D scene or a model, or {0}.
    pc_view_desc *view;           ///< Of a 3D scene or a model, or NULL.
    uint64_t steps;               ///< Taken so far.
    const pc_slider *sliders;
    uint32_t slider_count;
    const char *const *files; ///< Its own path, then those of the pictures, fonts and models that it names.
    uint32_t file_count;
    uint32_t item_count; ///< Elements or nodes, with every placed group and repeat counted.
    uint32_t light_count, texture_count;
    uint32_t keyed_count; ///< Values that change over time.
    pc_node terrain;      ///< The first node that has one, or {0}.
} pc_scene_file_info;

PC_API bool pc_scene_file_describe(pc_engine *engine, pc_scene_file file, pc_scene_file_info *out, pc_error *err);

/// Moves keyed values on by PC_STEP, and steps the world.
PC_API bool pc_scene_file_step(pc_engine *engine, pc_scene_file file, pc_error *err);
/// Steps until `seconds` (0 to the limit) from the start, and makes that the moment that a still shows. The result
/// does not depend on the stops along the way. Fails for a time before the latest step began.
PC_API bool pc_scene_file_run_to(pc_engine *engine, pc_scene_file file, double seconds, pc_error *err);

/// The present value of one number. Of several elements with one name, it is the first's.
PC_API bool pc_scene_file_get(pc_engine *engine, pc_scene_file file, const char *path, double *out, pc_error *err);
/// Changes one number of the running world, in every element that the path names, and restarts nothing. The file's
/// keys for it no longer apply.
PC_API bool pc_scene_file_set(pc_engine *engine, pc_scene_file file, const char *path, double value, pc_error *err);
/// The same from "PATH=VALUE", for any value that is not fixed at loading: "night.ambient=#203050",
/// "camera.center=1,2".
PC_API bool pc_scene_file_assign(pc_engine *engine, pc_scene_file file, const char *assignment, pc_error *err);
/// Sets the view's size and a side camera's aspect. Call it when the target changes shape.
PC_API bool pc_scene_file_resize(pc_engine *engine, pc_scene_file file, uint32_t width, uint32_t height, pc_error *err);

/// Draws a still, overlay included, and waits for it. It drops any frame that was begun and not ended.
PC_API bool pc_scene_file_render(pc_engine *engine, pc_scene_file file, pc_image *out, pc_error *err);
/// Adds the passes that draw a live frame, overlay included, over the whole of `target`. `blend` is the moment to show,
/// from 0 at the step before to 1 at the latest.
PC_API bool pc_frame_add_scene_file(pc_engine *engine, pc_scene_file file, float blend, pc_texture target,
                                    pc_error *err);

#endif
