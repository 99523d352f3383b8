// A model as any reader delivers it. Every index, range and value in it has been checked, and it needs no device.
#pragma once

#include "base/arena.h"
#include "base/context.h"
#include "base/reading.h"
#include "geometry/geometry.h"
#include "model/maps.h"

#include <petrichor/animation.h>
#include <petrichor/light.h>

#define PC_NO_INDEX UINT32_MAX

// Names are never NULL; a thing without one has "".

// Pictures stay encoded, so that whoever uploads them decides how many are decoded at once.
typedef struct pc_document_image {
    const char *name; // Its file name, or its place in the model.
    pc_bytes encoded;
} pc_document_image;

typedef struct pc_document_material {
    const char *name;
    pc_material_desc desc;         // Complete but for the maps' textures.
    uint32_t images[PC_MAP_SLOTS]; // PC_NO_INDEX for no map, or for one whose file is missing.
} pc_document_material;

// Triangles have normals, and tangents too if their material has a normal map and they have its UV set. Those that
// deform may lack both, since flat normals must then be found as they are drawn.
typedef struct pc_document_primitive {
    pc_geometry geometry; // Never empty.
    uint32_t material;    // Always one: a reader adds its format's default material where a file names none.
    const uint32_t *variant_materials; // One for each of the document's variants, or NULL if all are `material`.
    const pc_bounds *bounds;           // Of the geometry, or NULL unless the file has them.
} pc_document_primitive;

typedef struct pc_document_mesh {
    const char *name;
    uint32_t first_primitive, primitive_count;
    uint32_t joints_needed; // Of any skin that moves it; 0 if it has no influences.
    uint32_t target_count;  // The most of any of its primitives.
    const char *const *target_names;
    const float *weights; // NULL for zeros.
} pc_document_mesh;

typedef struct pc_document_skin {
    uint32_t joint_count;
    const uint32_t *joints;       // Nodes.
    const pc_mat4 *inverse_binds; // NULL for identities.
} pc_document_skin;

typedef struct pc_document_camera {
    const char *name;
    bool orthographic;
    float vertical_fov; // For a perspective camera.
    float height;       // Of an orthographic camera's view.
    float near, far;    // `far` may be INFINITY.
} pc_document_camera;

typedef struct pc_document_light {
    const char *name;
    pc_light_desc desc;
} pc_document_light;

typedef struct pc_document_node {
    const char *name;
    uint32_t parent; // An earlier node, or PC_NO_INDEX.
    bool has_matrix; // Whether `matrix` places it, or `transform`.
    pc_mat4 matrix;
    pc_transform transform;
    uint32_t mesh, skin, camera, light; // Or PC_NO_INDEX.
    const float *weights;               // At rest: its own or its mesh's. NULL for zeros.
} pc_document_node;

typedef struct pc_document {
    pc_arena arena;                   // Holds all but the arrays below and their geometry.
    const char *format;               // "glTF", "GLB", "OBJ", "pack" or "custom".
    pc_reading *reading;              // Only while it is being read.
    pc_file pack;                     // If it is open, geometry, names and pictures lie in it.
    PC_ARRAY(pc_document_node) nodes; // Only those of the scene to show, and its skins' joints.
    PC_ARRAY(pc_document_mesh) meshes;
    PC_ARRAY(pc_document_primitive) primitives;
    PC_ARRAY(pc_document_material) materials;
    PC_ARRAY(pc_document_image) images;
    PC_ARRAY(pc_document_camera) cameras;
    PC_ARRAY(pc_document_light) lights;
    PC_ARRAY(pc_document_skin) skins;
    PC_ARRAY(pc_clip) clips;          // Their joints are the nodes.
    PC_ARRAY(const char *) variants;  // The names of other sets of materials.
    PC_ARRAY(const char *) omissions; // What was left out and why, a line each. The caller reports them.
} pc_document;

static inline uint32_t pc_document_weight_count(const pc_document *document, const pc_document_node *node) {
    return node->mesh == PC_NO_INDEX ? 0 : document->meshes.items[node->mesh].target_count;
}

// The floats in one key of a track, whose node must exist.
size_t pc_document_key_width(const pc_document *document, const pc_track *track);

// Reads a model and the files that it names. `options` may be NULL. On failure there is nothing to release.
bool pc_document_load(const pc_context *context, const char *path, const pc_load_options *options, pc_document *out,
                      pc_error *err);
// The same from a file that is open, which it takes over. `kind` says which decoders are asked.
bool pc_document_read(pc_reading *reading, const char *path, pc_file_kind kind, pc_file *file, pc_document *out,
                      pc_error *err);
// Frees a primitive's arrays early.
void pc_document_drop_geometry(pc_document *document, size_t primitive);
void pc_document_release(pc_document *document);

// Writes it as a pack, and drops its geometry on the way. (packed/write.c)
bool pc_document_pack(pc_document *document, pc_workers *workers, pc_file *out, pc_error *err);
