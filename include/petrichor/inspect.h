/// Listing what a model file holds, and what a load would leave out, without putting it on the device.
#ifndef PETRICHOR_INSPECT_H
#define PETRICHOR_INSPECT_H

#include <petrichor/camera.h>
#include <petrichor/light.h>
#include <petrichor/material.h>

/// Amounts of geometry as it is drawn: with polygons, strips and fans unrolled, and vertices split where needed.
typedef struct pc_geometry_counts {
    uint64_t primitives, vertices, triangles, lines, points;
} pc_geometry_counts;

typedef struct pc_mesh_listing {
    const char *name;
    pc_geometry_counts counts;
    uint32_t uses;   ///< Nodes that show it.
    uint32_t joints; ///< Of a skin, that it uses.
    uint32_t target_count;
    const char *const *target_names;
} pc_mesh_listing;

typedef struct pc_clip_listing {
    const char *name;
    float duration;
    uint32_t track_count;
} pc_clip_listing;

typedef struct pc_image_listing {
    const char *name; ///< Its file's name, or its place in the model.
    uint32_t width, height;
    size_t encoded_size; ///< In bytes.
} pc_image_listing;

typedef struct pc_material_listing {
    const char *name;
    pc_material_desc desc; ///< Its maps have no textures. Their pictures follow, each NULL for none.
    const pc_image_listing *base_color_image, *metallic_roughness_image, *normal_image, *occlusion_image,
        *emissive_image;
} pc_material_listing;

typedef struct pc_camera_listing {
    const char *name; ///< That of its node, by which pc_node_find() finds it.
    pc_projection projection;
    float vertical_fov; ///< Of a perspective camera, or 0.
    float height;       ///< Of an orthographic camera's view, or 0.
} pc_camera_listing;

typedef struct pc_light_listing {
    const char *name; ///< That of its node.
    pc_light_desc desc;
} pc_light_listing;

/// The scene that a model shows, and all that it uses. Names are never NULL, and hold whatever bytes the file has.
typedef struct pc_model_listing {
    const char *format;        ///< "glTF", "GLB", "OBJ", "pack" or "custom".
    pc_bounds bounds;          ///< Around every vertex that is shown, at rest; empty if there is none.
    pc_geometry_counts counts; ///< Of the whole scene: a mesh counts once for each use.
    uint32_t node_count, mesh_count, material_count, image_count, camera_count, light_count, clip_count, omission_count;
    const pc_mesh_listing *meshes;
    const pc_material_listing *materials;
    const pc_image_listing *images;
    const pc_camera_listing *cameras; ///< In the order of pc_scene_camera().
    const pc_light_listing *lights;
    const pc_clip_listing *clips;
    const char *const *omissions; ///< What was left out and why, a line each.
    uint32_t variant_count;
    const char *const *variants; ///< For pc_model_set_variant().
} pc_model_listing;

/// The listing, and all that it points to, lasts until the function returns.
typedef void pc_listing_function(void *user, const pc_model_listing *listing);

/// Reads and checks a model's file, and calls `function` once. It reads only the headers of pictures, and
/// gives no warnings. Fails, without the call, on a file that is missing, truncated or inconsistent.
PC_API bool pc_model_inspect(pc_engine *engine, const char *path, const pc_load_options *options,
                             pc_listing_function *function, void *user, pc_error *err);

#endif
