// MTL files, and the making of the document's materials from them.
#pragma once

#include "geometry/key_set.h"
#include "model/obj/scanner.h"

typedef enum pc_mtl_map_kind {
    PC_MTL_DIFFUSE,
    PC_MTL_EMISSIVE,
    PC_MTL_NORMAL,
    PC_MTL_BUMP,
    PC_MTL_ROUGHNESS,
    PC_MTL_METALLIC,
    PC_MTL_OPACITY,
    PC_MTL_MAP_KINDS
} pc_mtl_map_kind;

typedef struct pc_mtl_map {
    const char *file; // NULL for none.
    pc_vec2 offset, scale;
    float bump_scale;
    bool clamp;
} pc_mtl_map;

// What a library says of a material. A number that it does not give is NaN, and so is the red of such a colour.
typedef struct pc_mtl_material {
    bool defined;
    const char *library; // The path of its file, from which its maps are found.
    pc_rgb diffuse, emissive, filter;
    float shininess, dissolve, transparency, roughness, metallic, illumination;
    pc_mtl_map maps[PC_MTL_MAP_KINDS];
    uint32_t index; // In the document, or PC_NO_INDEX until a face uses it.
} pc_mtl_material;

typedef struct pc_mtl_image {
    uint32_t index; // In the document, or PC_NO_INDEX if it could not be read.
    enum { PC_MTL_UNSEEN, PC_MTL_NORMALS, PC_MTL_HEIGHTS } bump_kind;
} pc_mtl_image;

// Materials, images and libraries are numbered by the 64-bit hashes of their names.
typedef struct pc_mtl_library {
    pc_document *document;
    pc_arena scratch;
    pc_key_set material_names, image_names, library_names;
    PC_ARRAY(pc_mtl_material) materials;
    PC_ARRAY(pc_mtl_image) images;
    pc_key_set merge_keys;     // The kind of merge and its two images.
    PC_ARRAY(uint32_t) merges; // The document's image for each.
    bool has_file;             // Whether any was read.
    bool incomplete;           // Whether a file was missing, which explains any material that is.
} pc_mtl_library;

pc_mtl_library pc_mtl_library_make(pc_document *document);
void pc_mtl_library_release(pc_mtl_library *library);

// The number of a name in a set. Names in different `folder`s differ.
bool pc_mtl_number_name(pc_key_set *set, const char *folder, pc_span name, uint32_t *number, pc_error *err);
// The number of a material, which need not have been defined yet.
bool pc_mtl_find(pc_mtl_library *library, pc_span name, uint32_t *number, pc_error *err);
// Reads the files that an mtllib statement in the file at `from` names. A missing one is an omission.
bool pc_mtl_read(pc_mtl_library *library, const char *from, pc_span names, pc_error *err);
// If no library was found, reads the one that is named like the model at `path`, if there is one.
bool pc_mtl_read_namesake(pc_mtl_library *library, const char *path, pc_error *err);

// The document's material for one of the library's, made with its pictures on first use. In materials.c.
bool pc_mtl_use(pc_mtl_library *library, uint32_t number, pc_span name, uint32_t *out, pc_error *err);
