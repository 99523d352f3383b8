/// Readers of your own formats. List them in pc_load_options; docs/loading.md has an example.
#ifndef PETRICHOR_DECODER_H
#define PETRICHOR_DECODER_H

#include <petrichor/animation.h>
#include <petrichor/load.h>
#include <petrichor/material.h>
#include <petrichor/mesh.h>

/// Gathers what a decoder finds in one file, and lasts until the decoder returns. All that it is given is copied,
/// checked, and counted against the limits. The handles and numbers that it gives mean something to it alone.
typedef struct pc_import pc_import;

/// Both functions run on the thread of the load, or for a terrain's tiles on the terrain's own.
typedef struct pc_decoder {
    pc_file_kind kind; ///< PC_FILE_MODEL, PC_FILE_MATERIAL or PC_FILE_PICTURE.
    /// Whether the file is its own. For a picture within a model, `path` is what the model calls it.
    bool (*accepts)(void *user, const char *path, pc_bytes file);
    /// Gives `import` a model's nodes, one material, or one picture. `err` is never NULL.
    bool (*decode)(void *user, pc_bytes file, pc_import *import, pc_error *err);
    void *user;
} pc_decoder;

/// A picture's decoder calls only this, and `out` may then be NULL. Otherwise it gives a texture for a material's map.
PC_API bool pc_import_pixels(pc_import *import, const pc_pixels *pixels, pc_texture *out, pc_error *err);
/// A texture from a file that this one names. One that cannot be read is a warning, and gives {0}.
PC_API bool pc_import_picture_file(pc_import *import, const char *name, pc_texture *out, pc_error *err);
/// The bytes of any other file that this one names, which last as long as the import.
PC_API bool pc_import_buffer_file(pc_import *import, const char *name, pc_bytes *out, pc_error *err);

/// Its maps hold the import's textures. It can have no shader. Here and below, `name` may be NULL.
PC_API bool pc_import_material(pc_import *import, const char *name, const pc_material_desc *desc, pc_material *out,
                               pc_error *err);
/// Normals and tangents that it lacks are made. A `material` of {0} is the default one.
PC_API bool pc_import_mesh(pc_import *import, const char *name, const pc_mesh_desc *desc, pc_material material,
                           pc_mesh *out, pc_error *err);
/// Nodes are numbered from 0 as they are given. `parent` is an earlier one or PC_NONE, and `mesh` may be {0}.
PC_API bool pc_import_node(pc_import *import, const char *name, uint32_t parent, pc_transform transform, pc_mesh mesh,
                           pc_error *err);
/// The joints are nodes. `inverse_binds` may be NULL, for identities.
PC_API bool pc_import_skin(pc_import *import, uint32_t node, const uint32_t *joints, const pc_mat4 *inverse_binds,
                           uint32_t joint_count, pc_error *err);
/// The joints of its tracks are nodes that have been given.
PC_API bool pc_import_clip(pc_import *import, const pc_clip *clip, pc_error *err);

#endif
